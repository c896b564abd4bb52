"""From text to words: splitting, stems, typos, and the search for known phrases."""
