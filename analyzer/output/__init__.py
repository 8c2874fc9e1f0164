"""What several features share in showing results: tables, formats, figure style and flags."""
