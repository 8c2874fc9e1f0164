"""The root command, which assembles the commands of the features."""
