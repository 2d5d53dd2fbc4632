# The installable package.
