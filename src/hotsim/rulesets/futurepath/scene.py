"""The scene file: a system, what can be done to it, who defends it, and the party."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from hotsim.core import scene
from hotsim.core.events import EVERYONE, GM_ONLY, Audience
from hotsim.core.fields import (
    Also,
    DiceText,
    Folded,
    Id,
    MisfitError,
    Name,
    OneOrMore,
    require_known,
)
from hotsim.core.notation import notation
from hotsim.core.text import fold
from hotsim.rulesets.futurepath.jobs import Goals, Job, jobs_of
from hotsim.rulesets.futurepath.party import Admin, Backdoor, Ban, Character, Hours, Level, Skilled
from hotsim.rulesets.futurepath.skill import Skill, skill_of
from hotsim.rulesets.futurepath.tables import ACTIONS, BAN_HOURS, SKILL_DICE, Site
from hotsim.rulesets.futurepath.tasks import (
    Cipher,
    Device,
    Junction,
    Message,
    Modifiers,
    ShipTask,
    Stage,
    Target,
    Task,
)
from hotsim.rulesets.futurepath.viruses import Design, RanksOption, Virus

ON_THE_SYSTEM = ("files", "devices", "junctions", "records")
LISTS = (*ON_THE_SYSTEM, "ciphers", "messages", "ship")
# The book's own headings for the sites.
SITE_WORDS = {
    "personal-computer": "personal",
    "small-office-network": "small-office",
    "large-office-network": "large-office",
    "corporate-network": "corporate",
    "massive": "corporate",
    "massive-corporate": "corporate",
    "massive-corporate-network": "corporate",
}


def _list(description: str, most: int = 30) -> Any:
    return Field((), max_length=most, description=description)


class Scene(scene.Scene[Character]):
    security: Level | None = Field(None, description="Of a system with one stage.")
    stages: tuple[Stage, ...] = _list("Of a system with several, from the outside in.", 10)
    site: Annotated[Site, Folded] = Field("personal", description="Its size, for finding files.")
    system: Name = Field(
        "", description="The same in each scene on one system, for backdoors and bans to apply."
    )
    admin: Admin | None = Field(None, description="Who answers the alarm, if anyone does.")
    goal: Annotated[
        tuple[Id, ...], Field(min_length=1, max_length=100), OneOrMore, Also("string")
    ] = Field(description="All that must be done: ids, or actions such as find and disable.")
    files: tuple[Target, ...] = _list("To find.")
    devices: tuple[Device, ...] = _list("To disable, enable or control.")
    junctions: tuple[Junction, ...] = _list("To overload.")
    records: tuple[Target, ...] = _list("To manipulate.")
    ciphers: tuple[Cipher, ...] = _list("To decrypt.")
    messages: tuple[Message, ...] = _list("To encrypt.")
    ship: tuple[ShipTask, ...] = _list("Ship functions to assist.")
    modifiers: Modifiers = Field(Modifiers(), description="Misc modifiers to DCs, by action.")
    infect_at: Id | None = Field(None, description="The stage to infect from, if not the last.")
    crash_at: Id | None = Field(None, description="The stage to crash from, if not the last.")
    machinery: bool = Field(False, description="The system controls sensitive machinery.")
    under_fire: bool = Field(False, description="A threat from outside bars taking 10 or 20.")
    hours_later: Hours = Field(0, description="Since the party's last scene. Bans run down by it.")
    show_dcs: bool = Field(False, description="Players see every DC.")
    security_level: Annotated[Literal["dc", "index"], Folded] = Field(
        "dc", description="In an action's DC, Security Level is the entry DC, or is 0 to 4."
    )
    skill_die: bool = Field(True, description="If false, ranks are added flat.")
    skill_dice: Annotated[tuple[DiceText, ...], OneOrMore, Also("string")] = _list(
        "The skill die for each rank from 1, if not the usual ones.", 20
    )
    virus_ranks: RanksOption = "list"

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        site = SITE_WORDS.get(fold(str(data.get("site"))))
        return data | {"site": site} if site else data

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        self._check_system()
        self._check_people()
        self._check_tasks()
        known = [*ACTIONS, *(job.target for job in self.jobs if job.target)]
        for place, word in enumerate(self.goal):
            require_known(("goal", place), word, dict.fromkeys(known), "action or task")
            if not self.goals.named(word):
                raise MisfitError(("goal", place), self._nothing_to(word))
        return self

    def _nothing_to(self, verb: str) -> str:
        fixes = {
            "decrypt": "Add one to 'ciphers'",
            "encrypt": "Add one to 'messages'",
            "assist": "Add a function to 'ship'",
        }
        if self.layers:
            fixes |= {
                "disable": "Add one to 'devices' that is enabled and has no 'hold'",
                "enable": "Add one to 'devices' with enabled: false",
                "control": "Add one to 'devices' with the rounds to keep it, like hold: 3",
            }
        usual = "Add one that is not optional" if self.layers else "Give the system's 'security'"
        return f"There is nothing to {verb}. {fixes.get(verb, usual)}."

    def _check_system(self) -> None:
        if self.security and self.stages:
            raise MisfitError(("security",), "Each of the 'stages' has its own. Leave this out.")
        for key in ON_THE_SYSTEM:
            if getattr(self, key) and not self.layers:
                raise MisfitError((key,), "These are on a system. Add one, like security: average.")
        for key in ("infect_at", "crash_at"):
            if stage := getattr(self, key):
                require_known((key,), stage, (each.id for each in self.stages), "stage")

    def _check_people(self) -> None:
        if self.admin and self.admin.player:
            require_known(("admin", "player"), self.admin.player, self.character, "character")
        for place, text in enumerate(self.skill_dice):
            dice = notation(text)
            if dice.highest - dice.lowest > 100:
                raise MisfitError(("skill_dice", place), "A skill die can span at most 100.")
        for path, sheet in (
            *((("party", seat), each) for seat, each in enumerate(self.party)),
            (("admin",), self.admin),
        ):
            if sheet and self.skill_die and sheet.ranks > len(self.ladder):
                raise MisfitError(
                    (*path, "ranks"), f"'skill_dice' stops at rank {len(self.ladder)}. Add to it."
                )
        taken = {thing.id for _, thing in scene.things(self)}
        for seat, character in enumerate(self.party):
            for place, virus in enumerate(character.viruses):
                path = ("party", seat, "viruses", place)
                first = self.virus[virus.id]
                if virus.id in taken or any(
                    getattr(virus, key) != getattr(first, key) for key in Design.model_fields
                ):
                    raise MisfitError(
                        path, f"The id '{virus.id}' is used twice. Rename one of them."
                    )
                if virus.crafted and (why := virus.beyond(character.ranks, self.virus_ranks)):
                    raise MisfitError(path, why)

    def _check_tasks(self) -> None:
        for key in LISTS:
            for place, task in enumerate(getattr(self, key)):
                path = (key, place)
                if isinstance(task, Target) and task.stage:
                    stages = (each.id for each in self.stages)
                    require_known((*path, "stage"), task.stage, stages, "stage")
                for who in task.near if isinstance(task, Junction) else ():
                    require_known((*path, "near"), who, self.character, "character")
                if task.after:
                    self._check_after(task, (*path, "after"))

    def _check_after(self, task: Task, path: tuple[str | int, ...]) -> None:
        require_known(path, task.after or "", self.task, "task")
        earlier: Task | None = self.task[task.after or ""]
        if earlier and earlier.hidden and not task.hidden:
            raise MisfitError(path, f"'{task.id}' would give away '{task.after}'. Hide it as well.")
        for _ in self.task:
            if earlier is task:
                raise MisfitError(
                    path, f"'{task.id}' ends up waiting for itself. Remove one 'after'."
                )
            earlier = self.task.get(earlier.after or "") if earlier else None

    @cached_property
    def layers(self) -> tuple[Stage, ...]:
        """The stages, however the file gives them. A scene of ciphers alone has none."""
        if not self.security:
            return self.stages
        return (Stage(id="system", name=self.system or "The system", security=self.security),)

    @cached_property
    def task(self) -> dict[str, Task]:
        return {task.id: task for key in LISTS for task in getattr(self, key)}

    @cached_property
    def virus(self) -> dict[str, Virus]:
        found: dict[str, Virus] = {}
        for character in self.party:
            for virus in character.viruses:
                found.setdefault(virus.id, virus)
        if found or "infect" not in self.goal:
            return found
        # The party came to plant a virus, so it has brought one.
        id, taken = "payload", {thing.id for _, thing in scene.things(self)}
        while id in taken:
            id += "-2"
        return {id: Virus(id=id, name="The virus", effect="story")}

    @cached_property
    def repertoire(self) -> dict[str, tuple[Virus, ...]]:
        """The viruses that each character can plant."""
        listed = any(each.viruses for each in self.party)
        return {each.id: each.viruses if listed else (*self.virus.values(),) for each in self.party}

    @cached_property
    def jobs(self) -> tuple[Job, ...]:
        return jobs_of(self)

    @cached_property
    def job(self) -> dict[str, Job]:
        return {job.key: job for job in self.jobs}

    @cached_property
    def holds(self) -> tuple[Job, ...]:
        """The devices that must be controlled for some rounds running."""
        return tuple(job for job in self.jobs if job.verb == "control" and job.successes)

    @cached_property
    def goals(self) -> Goals:
        return Goals(self.jobs, self.goal)

    @property
    def ladder(self) -> tuple[str, ...]:
        return self.skill_dice or SKILL_DICE

    def skill_of(self, sheet: Skilled) -> Skill:
        return skill_of(sheet, self.ladder if self.skill_die else ())

    @cached_property
    def skill(self) -> dict[str, Skill]:
        return {each.id: self.skill_of(each) for each in self.party}

    @cached_property
    def admin_skill(self) -> Skill:
        assert self.defender
        return self.skill_of(self.defender)

    @cached_property
    def admin_player(self) -> str:
        return (self.admin and self.admin.player) or ""

    @cached_property
    def defender(self) -> Skilled | None:
        return self.character[self.admin_player] if self.admin_player else self.admin

    @cached_property
    def admin_name(self) -> str:
        if self.admin_player:
            return self.character[self.admin_player].label
        return (self.admin and self.admin.name) or "The administrator"

    @cached_property
    def hackers(self) -> tuple[Character, ...]:
        return tuple(each for each in self.active if each.id != self.admin_player)

    @cached_property
    def hacker_seats(self) -> tuple[tuple[str, int], ...]:
        return tuple((each.id, self.seat[each.id]) for each in self.hackers)

    @cached_property
    def crew(self) -> Audience:
        """Who hears of the hackers' work: everyone but a player who is the administrator."""
        others = tuple(who for who in self.character if who != self.admin_player)
        return others if self.admin_player else EVERYONE

    @cached_property
    def defence(self) -> Audience:
        return (self.admin_player,) if self.admin_player else GM_ONLY

    @property
    def system_name(self) -> str:
        return self.system or self.name

    def is_here(self, mark: Backdoor | Ban) -> bool:
        return bool(self.layers) and fold(mark.system) == fold(self.system_name)

    @cached_property
    def old_bans(self) -> tuple[tuple[str, Ban, int], ...]:
        """Who was denied this system on an earlier visit, and how many hours ago."""
        return tuple(
            (each.id, ban, ban.hours_ago + self.hours_later)
            for each in self.party
            for ban in each.bans
            if self.is_here(ban)
        )

    @cached_property
    def still_barred(self) -> frozenset[str]:
        return frozenset(
            who for who, ban, hours in self.old_bans if hours < BAN_HOURS and not ban.relocated
        )

    @cached_property
    def still_watched(self) -> frozenset[str]:
        return frozenset(
            who
            for who, ban, hours in self.old_bans
            if self.admin
            and hours < ban.days * 24
            and fold(ban.admin) in ("", fold(self.admin_name))
        )
