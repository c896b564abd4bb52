"""What a typed figure or a word such as "high" comes to for one attribute of the table."""
