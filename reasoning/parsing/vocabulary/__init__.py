"""From words to terms: English and one course's dictionary give each phrase a role."""
