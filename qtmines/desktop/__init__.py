"""Installing a download, and its entry in the desktop's menu."""
