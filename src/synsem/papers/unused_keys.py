"""Refuses a config key that would have no effect on the papers' main tables, or on the user's experiments."""

from synsem.common.errors import SynsemError
from synsem.models.model import models
from synsem.papers.groups import Group
from synsem.papers.h14 import rows as h14_rows
from synsem.papers.h14 import table7
from synsem.papers.ms15 import table1
from synsem.papers.planner import Planner
from synsem.papers.studies import experiments
from synsem.pipeline.plan import Plan, Run
from synsem.pipeline.schema import training_groups


def _main_groups(plan: Plan) -> list[Group]:
    planner = Planner(plan)
    groups = table1.needs(planner).groups
    groups += [group for column in table1.papers_models(planner) for group in column]
    groups += h14_rows.our_rows(planner, planner.pas_corpus)
    groups.append(table7.needs(planner).tuples)
    for name in plan.config.experiments:
        groups += [cell.group for cell in experiments.needs(name, planner).cells]
    return groups


def _check_lexicon_keys(plan: Plan, runs: list[Run]) -> None:
    config = plan.config
    lexicons = [run.lexicon.lexicon for run in runs if run.lexicon]
    kinds = sorted({lexicon.kind for lexicon in lexicons})
    for given in [config, *(corpus.entry for corpus in plan.word_corpora)]:
        ignored = set.intersection(*(set(lexicon.ignored(given)) for lexicon in lexicons))
        if ignored:
            raise SynsemError(
                f"Config key {min(ignored)} has no effect on the lexicon {', '.join(kinds)}. Leave it out."
            )
    if config.celex and "celex" not in kinds and "lexicon" not in config.model_fields_set:
        raise SynsemError("Config key celex only says where CELEX lies. To use it, set lexicon to celex.")


def _check_setting(group: str, name: str, value: object, runs: list[Run]) -> None:
    members = training_groups()[group]
    having = [run.settings for run in runs if run.settings.model in members and name in run.settings.stored()]
    lacking = [models()[settings.model].ignored(settings).get(name) for settings in having]
    if having and all(lacking) and str(value) != str(having[0].stored()[name]):
        raise SynsemError(f"Config key training.{group}.{name} has no effect: it needs {lacking[0]}.")


def refuse_unused_keys(plan: Plan) -> None:
    config = plan.config
    main_runs = [run for group in _main_groups(plan) for run in group.runs]
    _check_lexicon_keys(plan, main_runs)
    for group, settings in config.training.items():
        runs = plan.runs_by_variant[group] if group.endswith("-best") else main_runs
        if not runs:
            raise SynsemError(f"Config key training.{group} has no effect. Name that row under models.")
        for name, value in settings.items():
            _check_setting(group, name, value, runs)
    if config.parser_gpu and config.parser != "stanza":
        raise SynsemError("Config key parser_gpu is for stanza. Leave it out, or set parser to stanza.")
