"""Conditions on hands, such as "four trumps and a void": reading, testing and wording them."""
