# Every rule runs scripts/call.py, which calls the library function that the rule's `job` names.


wildcard_constraints:
    corpus="[^/]+",
    run="[^/]+/[^/]+",
    shard=r"\d+",
    resource="[^/]+",


def corpus_of(wildcards):
    return plan.corpora[wildcards.corpus]


def run_of(wildcards):
    return plan.runs[wildcards.run]


def table(name, category):
    """A tidy TSV, with Markdown and LaTeX beside it."""
    caption = {"caption": f"../report/{name}.rst", "category": category, "labels": {"result": name}}
    return {
        "tsv": report(f"results/{name}.tsv", **caption),
        "md": f"results/{name}.md",
        "tex": f"results/{name}.tex",
    }
