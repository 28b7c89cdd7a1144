cores: all
# After kill -9 or a crash, the same command goes on. The workflow holds its own lock, which dies with it.
rerun-incomplete: true
nolock: true
scheduler: greedy
