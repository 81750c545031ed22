"""What a hacker can type."""

from hotsim.core.commands import CHARACTER, NUMBER, Arg, Verb
from hotsim.rulesets.sf1e import actions, configuring, legality
from hotsim.rulesets.sf1e.tables import SUBSKILLS

OBJECTIVE = Arg("objective", "objective")
WITH = Arg("skill", "skill", keyword="with")
SPREAD = tuple(Arg(subskill, NUMBER, low=-3, high=3) for subskill in SUBSKILLS)


def _verb(name: str, help: str, *args: Arg) -> Verb:
    return Verb(name, help, args, getattr(actions, name), getattr(legality, name))


VERBS = (
    _verb(
        "resolve",
        "Major: work to overcome an objective. Until it is assessed, the subskill is a guess.",
        OBJECTIVE,
        Arg("subskill", choices=SUBSKILLS),
    ),
    _verb(
        "assess",
        "Minor: learn an objective's entries, and gain +1 to resolve it. By 5, find what it hides.",
        OBJECTIVE,
    ),
    _verb(
        "aid",
        "Minor: give a lead hacker +2 to +4 on a check that they will make this phase.",
        Arg("lead", CHARACTER),
        Arg("action", choices=actions.AIDED),
        Arg("target", "target", optional=True),
        Arg("subskill or task", "detail", optional=True),
        WITH,
    ),
    _verb(
        "push",
        "Before acting: more major actions at a penalty. A support spends a Resolve Point for one.",
        Arg("actions", NUMBER, optional=True),
    ),
    _verb(
        "modify",
        "Major: copy, change, forge or delete open data, or do a task that the GM names.",
        OBJECTIVE,
        Arg("task", "task"),
    ),
    _verb("study", "Minor: make sense of an open data module.", OBJECTIVE, WITH),
    _verb(
        "blend",
        "Major: raise every countdown by 1. By 5, the one you name rises by 1d3.",
        OBJECTIVE._replace(optional=True),
    ),
    _verb("decoy", "Major: make a false persona that may take a blow for you."),
    _verb("repair", "Major: restore a persona's Connection Points.", Arg("hacker", CHARACTER)),
    _verb("purge", "Major: rid your persona of a virus."),
    _verb(
        "recalibrate",
        "Major: set your persona's Deceive, Hack and Process modifiers afresh.",
        *SPREAD,
    ),
    _verb("leave", "Disconnect. A lead's supporters go too."),
    _verb("rejoin", "Connect again."),
    _verb("recover", "Once everyone is out: 10 minutes and a Resolve Point restore all CP."),
    Verb(
        "configure",
        "Before your first action: choose your persona's Deceive, Hack and Process modifiers.",
        SPREAD,
        configuring.configure,
        configuring.refuse_configure,
    ),
    Verb(
        "lead",
        "Before your first action: be a lead hacker, with a major and a minor action.",
        (),
        configuring.role,
        configuring.refuse_role,
    ),
    Verb(
        "support",
        "Before your first action: join a lead hacker, with one minor action and little risk.",
        (Arg("lead", CHARACTER),),
        configuring.role,
        configuring.refuse_role,
    ),
)
