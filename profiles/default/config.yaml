# Snakemake lets a workflow's profile override a site's. So this one sets a key only if the site's profile and the
# command line have not.
__use_yte__: true
__definitions__:
  - from snakemake.cli import get_argument_parser
  - |
    parser = get_argument_parser()
    if site := parser.parse_known_args()[0].profile:
        parser = get_argument_parser(profiles=[name for name in site if name != "none"])
    given = parser.parse_known_args()[0]
    taken = {key for source, keys in parser.get_source_to_settings_dict().items() if source != "defaults" for key in keys}

?if given.cores is None and given.jobs is None and given.executor in (None, "local"):
  cores: all
# After kill -9 or a crash, the same command continues. The workflow holds its own lock, which dies with it.
rerun-incomplete: ?None if "rerun-incomplete" in taken else True
nolock: ?None if "nolock" in taken else True
scheduler: ?None if "scheduler" in taken else "greedy"
# A job's paths hold a digest of its script. Snakemake's own trigger `code` would go by the script's time stamp.
rerun-triggers: ?None if "rerun-triggers" in taken else ["mtime", "params", "input", "software-env"]
