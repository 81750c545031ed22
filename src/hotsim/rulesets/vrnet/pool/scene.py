"""The scene file of `vrnet-pool`: one system, with its databases, files and devices."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from hotsim.core import scene
from hotsim.core.fields import DC, AsNumber, Id, MisfitError, Text, Thing, require_known
from hotsim.rulesets.vrnet.scene import Defenders, Foe, IceList, Mark, System

# The one node that everything is in.
SYSTEM = "system"
FOOTPRINTS = "footprints"
HIGH_ALERT = 10
INSIDE: Mark = ("enter", SYSTEM)
ENTRIES = ("break-in", "sleaze")
# The tasks that have no target.
ALONE = (*ENTRIES, "admin", "crash")

Terabytes = Annotated[int, Field(ge=1, le=1000), AsNumber]


class Asset(Thing):
    kind: ClassVar[str] = "device"
    dc: DC | None = Field(None, description="For tasks on it, in place of the system's DC.")
    hidden: bool = Field(False, description="Unknown to players until the GM reveals it.")

    @property
    def heading(self) -> str:
        return self.label[:1].upper() + self.label[1:]


class Database(Asset):
    kind = "database"
    terabytes: Terabytes | None = Field(None, description="The scene's terabytes, if left out.")
    data: Text = Field("", description="What players learn when it is copied.")


class File(Asset):
    kind = "file"
    brought: bool = Field(False, description="The party has it, to upload.")
    database: Id | None = Field(
        None, description="The database to search before copying it. The first, if left out."
    )
    data: Text = Field("", description="What players learn when it is copied.")


class Host(System):
    dc: DC | None = Field(None, description="Successes a task needs. The tier's, if left out.")
    entry_dc: DC | None = Field(None, description="To break in or sleaze, if it differs from dc.")
    terabytes: Terabytes = Field(1, description="The size of a database. Each takes an action.")
    control_node: bool = Field(True, description="Without one, there is no admin access.")
    single_roll: bool = Field(False, description="Successes do not add up from roll to roll.")
    search_dice: bool = Field(False, description="A Search program adds its power in dice.")
    databases: tuple[Database, ...] = Field((), max_length=20)
    files: tuple[File, ...] = Field((), max_length=20)
    devices: tuple[Asset, ...] = Field((), max_length=20)
    ice: IceList = ()
    defenders: Defenders = Field((), description="The administrator, and any others on call.")

    @model_validator(mode="after")
    def _assets_fit(self) -> Self:
        lists = {"database": self.databases, "file": self.files, "device": self.devices}
        taken = {SYSTEM, FOOTPRINTS, *(id for id, named in lists.items() if not named)}
        for path, thing in scene.things(self):
            if thing.id in taken:
                raise MisfitError((*path, "id"), f"hotsim uses '{thing.id}' here. Pick another id.")
        for place, file in enumerate(self.files):
            if file.database:
                at = ("files", place, "database")
                require_known(at, file.database, self.targets["search"], "database called")
        if ("admin",) in self.goals and not self.control_node:
            raise MisfitError(
                ("goal",), "Admin access needs a control node. Write control_node: true."
            )
        return self

    @cached_property
    def asset(self) -> dict[str, Asset]:
        """A kind of which none is named has one, which goes by the name of its kind."""
        assets = (
            *(self.databases or [Database(id="database", name="the database")]),
            *(self.files or [File(id="file", name="the file")]),
            *(self.devices or [Asset(id="device", name="the device")]),
        )
        return {each.id: each for each in assets}

    @cached_property
    def names(self) -> Mapping[str, str]:
        everything = (*self.party, *self.asset.values(), *self.foes.values())
        return {thing.id: thing.label for thing in everything}

    @cached_property
    def targets(self) -> Mapping[str, tuple[str, ...]]:
        """What each verb can be aimed at."""
        databases = tuple(each.id for each in self.databases) or ("database",)
        stored = tuple(f.id for f in self.files if not f.brought) if self.files else ("file",)
        return {
            "search": databases,
            "copy": (*databases, *stored),
            "upload": tuple(f.id for f in self.files if f.brought) if self.files else ("file",),
            "disable": tuple(each.id for each in self.devices) or ("device",),
            "erase": (*stored, *databases, FOOTPRINTS),
        }

    @cached_property
    def usual_targets(self) -> Mapping[str, tuple[str, ...]]:
        """What a verb means when it names nothing: databases for copy, and files for erase."""
        databases = self.targets["search"]
        files = tuple(id for id in self.targets["erase"][:-1] if id not in databases)
        return {**self.targets, "copy": databases, "erase": files}

    def source(self, id: str) -> str:
        """The database that must be searched before this is copied."""
        asset = self.asset[id]
        return (asset.database or self.targets["search"][0]) if isinstance(asset, File) else id

    def size(self, id: str) -> int:
        asset = self.asset[id]
        return (asset.terabytes or self.terabytes) if isinstance(asset, Database) else 1

    def base_dc(self, verb: str, target: str) -> int:
        own = self.asset[target].dc if target in self.asset else None
        own = self.entry_dc if verb in ENTRIES else own
        if own is not None:
            return own
        return self.security.dc if self.dc is None else self.dc

    @cached_property
    def links(self) -> Mapping[str, tuple[str, ...]]:
        return {SYSTEM: ()}

    @cached_property
    def places(self) -> Mapping[str, str]:
        return {SYSTEM: "the system"}

    @cached_property
    def alarm_at(self) -> Mapping[str, int]:
        return {SYSTEM: HIGH_ALERT}

    @cached_property
    def entries(self) -> tuple[str, ...]:
        return ()

    @property
    def search_helps(self) -> bool:
        return self.search_dice

    @property
    def heart(self) -> str:
        return SYSTEM

    def posted(self) -> Iterator[tuple[str, Foe]]:
        foes: tuple[Foe, ...] = (*self.ice, *self.defenders)
        return ((SYSTEM, foe) for foe in foes)

    def goal_targets(self) -> Mapping[str, Sequence[str]]:
        return {**dict.fromkeys((*ALONE, "enter"), ()), **self.targets, **super().goal_targets()}

    def marks_of(self, verb: str, target: str) -> Iterable[Mark]:
        if verb in ("break-in", "enter"):
            return [INSIDE]
        if verb in ALONE:
            return [(verb,)]
        if target == FOOTPRINTS:
            runners = [each for each in self.active if not each.destroyed] or self.party
            return [(FOOTPRINTS, each.id) for each in runners]
        if verb in self.targets and not target:
            return [(verb, id) for id in self.usual_targets[verb]]
        return super().marks_of(verb, target)
