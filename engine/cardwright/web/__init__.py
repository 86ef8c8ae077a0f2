"""A browser as the Platform. The Python runs under Pyodide, and page/ is the JavaScript round it."""
