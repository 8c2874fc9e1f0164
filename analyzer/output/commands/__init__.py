"""What all commands share: flags, help and usage errors in both languages."""
