### What went wrong with a run, a judge or the page itself.

# Variables: $n
line = line { $n }
# Variables: $detail
worker-crashed = The background worker stopped ({ $detail }) and has been restarted. Your saved runs are intact; try again.
not-loaded = it could not be loaded; reloading the page may help
