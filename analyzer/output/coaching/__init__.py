"""The words, tables and JSON for rankings, reasons and grades, shared by advise, review, play and quiz."""
