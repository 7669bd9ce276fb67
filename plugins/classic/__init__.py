"""The syntax that Mesa printed before 23.3. It is translated on reading, so nothing outside this package knows it."""
