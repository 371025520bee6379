"""The types of the plain dicts that the package returns.

docs/people.md, outputs.md and labels.md say what their keys mean. Later versions may add keys.
"""

from typing import Any, Literal, NotRequired, TypedDict

__all__ = [
    "AddedPack",
    "AssetTotals",
    "BatchPlacement",
    "Candidate",
    "Catalog",
    "ClothesPick",
    "Detail",
    "DetailCategory",
    "DroppedLabel",
    "ExportedPerson",
    "Fault",
    "Label",
    "Macro",
    "Manifest",
    "MergeSummary",
    "MeshSummary",
    "Person",
    "Population",
    "PopulationTotals",
    "Race",
    "Report",
    "RunCounts",
    "RunSummary",
    "Spec",
    "Tally",
    "Verification",
]

Spec = dict[str, Any]
"""A preset, or a section of one."""


class Race(TypedDict):
    asian: float
    caucasian: float
    african: float


class Macro(TypedDict):
    """A body's sliders, from 0 to 1. A gender of 0 is female; an age of 0.5 is 25 years."""

    gender: float
    age: float
    muscle: float
    weight: float
    proportions: float
    height: float
    cupsize: float
    firmness: float
    race: Race


class Detail(TypedDict):
    target: str
    value: float


class DetailCategory(TypedDict):
    name: str
    has_left_and_right: bool
    opposites: dict[str, str]


class Candidate(TypedDict):
    name: str
    path: str
    pack: str | None
    default_material: NotRequired[str]
    materials: NotRequired[list[str]]


Catalog = dict[str, list[Candidate]]


class ClothesPick(TypedDict):
    slot: str
    pick: Any
    """The candidate, or in a Person its name; or None."""
    warning: Literal["empty_pool", "full_body_empty_fallback"] | None


class BatchPlacement(TypedDict):
    location: tuple[float, float, float] | list[float]
    rotation_z: float
    """In radians."""
    overlap: bool


class Person(TypedDict):
    """What `populace people --json` prints."""

    seed: int
    description: str
    macro: Macro
    details: list[Detail]
    skin: str | None
    bodyparts: dict[str, str | None]
    materials: dict[str, str]
    clothes: list[ClothesPick]
    traits: NotRequired[dict[str, str]]
    prompt: NotRequired[str | None]
    placement: NotRequired[BatchPlacement]


class ExportedPerson(Person):
    """What `populace people -o PATH --json` prints."""

    file: str
    body: str
    pose: str
    moment: NotRequired[float]
    stature: float
    plain_clothes: bool
    seat_height: NotRequired[float]
    wear: NotRequired[list[dict[str, Any]]]


Population = TypedDict("Population", {"name": str, "class": str, "assets": list[str]})


class Tally(TypedDict):
    name: str
    requested: int
    placed: int
    refused: int
    rejections: dict[str, int]
    """Failed attempts, by reason."""


class Manifest(TypedDict):
    format: str
    version: int
    frame: int
    seed: int
    populations: list[Tally]
    placements: list[dict[str, Any]]
    refusals: list[dict[str, Any]]
    clusters: NotRequired[list[dict[str, Any]]]
    cameras: NotRequired[list[dict[str, Any]]]
    camera_refusals: NotRequired[list[dict[str, Any]]]
    look: NotRequired[dict[str, Any]]


Label = TypedDict(
    "Label",
    {
        "id": int,
        "class": str,
        "class_number": int,
        "wearer": NotRequired[int],
        "box": list[int],
        "visible_box": list[int],
        "pixels": int,
        "unoccluded": float,
        "in_frame": float,
        "box_3d": dict[str, list[float]],
        "keypoints": NotRequired[list[float]],
        "keypoints_3d": NotRequired[list[list[float]]],
        "mask": str,
    },
)
DroppedLabel = TypedDict("DroppedLabel", {"id": int, "class": str, "pixels": int, "reason": str})


class MeshSummary(TypedDict):
    triangles: int
    min: list[float] | None
    max: list[float] | None
    parts: list[str]
    materials: list[str]


class AssetTotals(TypedDict):
    name: str
    asked: int
    placed: int


class PopulationTotals(Tally):
    refusals: dict[str, int]
    """Refused requests, by reason."""
    assets: list[AssetTotals]


class RunCounts(TypedDict):
    seed: int
    frames: int
    """Made by this call."""
    kept: int
    """Asked for, and finished before."""
    missing: int
    """Of the whole run, such as those of other shards."""


class RunSummary(RunCounts):
    populations: list[PopulationTotals]
    """Over the frames that this call made."""


class MergeSummary(TypedDict):
    copied: int
    kept: int
    missing: int


class Fault(TypedDict):
    frame: int | None  # None for a file of the whole run.
    rule: str
    ids: list[int]
    message: str


class Verification(TypedDict):
    frames: int
    placements: int
    fault_count: int
    faults: list[Fault]
    """The first 1,000."""


class Report(TypedDict):
    page: str
    """The path of the HTML file."""
    findings: list[str]
    """What needs attention, the most pressing first."""
    figures: dict[str, Any]


class AddedPack(TypedDict):
    folder: str
    added: int
    replaced: int
    unchanged: int
