"""Still pictures of boards, trees, charts and tables."""
