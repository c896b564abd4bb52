"""The English that the parser knows, as lists of phrases. No course's subject is in them."""
