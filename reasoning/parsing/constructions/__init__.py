"""From terms to fewer, surer terms: whole names, numbers, comparisons and idioms."""
