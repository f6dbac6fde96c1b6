"""Models and animates the courier, and makes the sounds of the game. Usage: make_courier.py"""

import json
import math
import random
import struct
import wave
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from math import cos, pi, sin, tau
from pathlib import Path
from typing import Any

EXAMPLES = Path(__file__).resolve().parent
GAME = EXAMPLES / "homework" / "courier"
# An example loads only the files of its own folder and group, so each gets a copy of the model.
USERS = [GAME, EXAMPLES / "lessons" / "character", EXAMPLES / "crowd"]

Vector = tuple[float, ...]
Color = int  # 0xRRGGBB, in sRGB
Profile = list[
    tuple[float, float, Color]
]  # a radius, a height, and the colour from there up
Pose = dict[str, Vector]  # for each joint, the angles about x, y and z

# ---- Vectors


def add(a: Vector, b: Vector, factor: float = 1) -> Vector:
    return tuple(x + factor * y for x, y in zip(a, b))


def cross(a: Vector, b: Vector) -> Vector:
    return tuple(a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3))


def quaternion(angles: Vector) -> Vector:
    """Turns about x, then about z, then about y."""
    (sx, cx), (sy, cy), (sz, cz) = ((sin(a / 2), cos(a / 2)) for a in angles)
    x, y, z, w = cz * sx, sz * sx, sz * cx, cz * cx
    return cy * x + sy * z, cy * y + sy * w, cy * z - sy * x, cy * w - sy * y


def rotate(vector: Vector, angles: Vector) -> Vector:
    *axis, w = quaternion(angles)
    half = cross(tuple(axis), vector)
    return add(add(vector, half, 2 * w), cross(tuple(axis), half), 2)


# ---- The skeleton. The courier stands on y = 0 and faces +z, so the left side is at +x.

SIDES = {"L": 1, "R": -1}
JOINTS: dict[str, tuple[str, Vector]] = {  # its parent, and its place in the model
    "Hips": ("", (0, 0.6, 0)),
    "Chest": ("Hips", (0, 0.72, 0)),
    "Head": ("Chest", (0, 1.04, 0)),
}
for side, sign in SIDES.items():
    JOINTS |= {
        f"Arm.{side}": ("Chest", (0.235 * sign, 0.95, 0)),
        f"Forearm.{side}": (f"Arm.{side}", (0.235 * sign, 0.77, 0)),
        f"Hand.{side}": (f"Forearm.{side}", (0.235 * sign, 0.6, 0)),
        f"Thigh.{side}": ("Hips", (0.1 * sign, 0.58, 0)),
        f"Shin.{side}": (f"Thigh.{side}", (0.1 * sign, 0.34, 0)),
        f"Foot.{side}": (f"Shin.{side}", (0.1 * sign, 0.1, 0)),
    }
NUMBERS = {name: number for number, name in enumerate(JOINTS)}


def offset_of(joint: str) -> Vector:
    parent, place = JOINTS[joint]
    return add(place, JOINTS[parent][1], -1) if parent else place


# ---- The body, all of which is turned on a lathe

SKIN, BLUSH, HAIR, DARK, WHITE = 0xF5C29A, 0xF09C84, 0x6B3D22, 0x22242C, 0xF6F3EA
JACKET, CAP, SHORTS, GOLD, LEATHER = 0x2F7DE1, 0x2468C8, 0x39404F, 0xFFC531, 0xB5672F


@dataclass
class Body:
    vertices: dict[bytes, int] = field(default_factory=dict)
    indices: list[int] = field(default_factory=list)

    def corner(self, point: Vector, normal: Vector, color: Color, joints: str) -> int:
        """Of two joints, the second takes over around its own height."""
        first, second = joints.split()[0], joints.split()[-1]
        height = JOINTS[second][1][1]
        beyond = (point[1] - height) * math.copysign(1, height - JOINTS[first][1][1])
        share = round(255 * min(max(0.5 + beyond / 0.12, 0), 1)) * (first != second)
        linear = (round(255 * ((color >> at & 255) / 255) ** 2.2) for at in (16, 8, 0))
        vertex = struct.pack(
            "<6f3Bx2Bxx2Bxx",
            *(round(x, 4) for x in point),
            *(round(x / math.hypot(*normal), 4) for x in normal),
            *linear,
            *(NUMBERS[first] * (share < 255), NUMBERS[second] * (share > 0)),
            *(255 - share, share),
        )
        return self.vertices.setdefault(vertex, len(self.vertices))

    def lathe(
        self,
        joints: str,
        profile: Profile,
        at: Vector,
        scale: Vector = (1, 1, 1),
        angles: Vector = (0, 0, 0),
        steps: int = 8,
        roundness: float = 1,
    ) -> None:
        def point(ring: int, step: int) -> Vector:
            radius, y, _ = profile[min(max(ring, 0), len(profile) - 1)]
            turn = tau * (step % steps + 0.5) / steps
            x, z = (
                math.copysign(abs(c) ** roundness, c) for c in (sin(turn), cos(turn))
            )
            own = (x * max(radius, 1e-5), y, z * max(radius, 1e-5))
            return add(at, rotate(tuple(a * b for a, b in zip(own, scale)), angles))

        def corner(ring: int, step: int, color: Color) -> int:
            around = add(point(ring, step + 1), point(ring, step - 1), -1)
            along = add(point(ring + 1, step), point(ring - 1, step), -1)
            pole = rotate((0, 1 if ring else -1, 0), angles)
            normal = cross(around, along) if profile[ring][0] else pole
            return self.corner(point(ring, step), normal, color, joints)

        for ring, (radius, _, color) in enumerate(profile[:-1]):
            for step in range(steps):
                a, b, c, d = (
                    corner(ring + up, step + on, color)
                    for up in (0, 1)
                    for on in (0, 1)
                )
                self.indices += [a, b, d] if radius else []
                self.indices += [a, d, c] if profile[ring + 1][0] else []

    def ball(
        self, joints: str, color: Color, at: Vector, size: Vector, steps: int = 8
    ) -> None:
        turns = [pi * ring / (steps // 2) for ring in range(steps // 2 + 1)]
        profile = [(round(sin(turn), 6), -cos(turn), color) for turn in turns]
        self.lathe(joints, profile, at, size, steps=steps)


def model_head(body: Body) -> None:
    body.ball("Head", SKIN, (0, 1.25, 0.01), (0.27, 0.245, 0.25), 16)
    body.ball("Head", HAIR, (0, 1.29, -0.045), (0.285, 0.22, 0.24), 12)
    body.ball("Head", BLUSH, (0, 1.205, 0.255), (0.036, 0.03, 0.03), 6)
    for sign in SIDES.values():
        body.ball("Head", DARK, (0.1 * sign, 1.265, 0.23), (0.03, 0.046, 0.022))
        body.ball("Head", WHITE, (0.1 * sign + 0.008, 1.283, 0.248), (0.01,) * 3, 4)
        body.ball("Head", SKIN, (0.268 * sign, 1.22, 0.02), (0.04, 0.055, 0.035), 6)
    stroke = [(0, -0.03, HAIR), (0.009, -0.02, HAIR), (0.009, 0.02, HAIR), (0, 0.03, 0)]
    for x in (-1, 0, 1):
        place = (0.042 * x, 1.138 + 0.012 * abs(x), 0.228)
        body.lathe(
            "Head", stroke, place, angles=(0, 0.3 * x, pi / 2 + 0.55 * x), steps=4
        )
    cap = [(0, 0, GOLD), (0.262, 0, GOLD), (0.266, 0.045, CAP), (0.295, 0.11, CAP)]
    cap += [(0.27, 0.16, CAP), (0.15, 0.19, CAP), (0, 0.2, CAP)]
    body.lathe("Head", cap, (0, 1.385, -0.01), angles=(-0.14, 0, 0), steps=14)
    peak = [(0, -0.012, DARK), (0.2, 0, DARK), (0.15, 0.018, DARK), (0, 0.025, DARK)]
    body.lathe("Head", peak, (0, 1.405, 0.2), (1.05, 1, 0.85), (0.12, 0, 0), 12)
    body.ball("Head", GOLD, (0, 1.52, 0.258), (0.04, 0.04, 0.02), 6)


def model_trunk(body: Body) -> None:
    trunk = [(0, 0.5, SHORTS), (0.17, 0.53, SHORTS), (0.2, 0.61, JACKET)]
    trunk += [(0.222, 0.62, JACKET), (0.215, 0.72, JACKET), (0.205, 0.86, JACKET)]
    trunk += [
        (0.19, 0.97, JACKET),
        (0.13, 1.02, GOLD),
        (0.14, 1.05, GOLD),
        (0, 1.07, 0),
    ]
    body.lathe("Hips Chest", trunk, (0, 0, 0), (1, 1, 0.8), steps=12)
    for height, depth in ((0.7, 0.168), (0.8, 0.163), (0.9, 0.155)):
        body.ball("Hips Chest", GOLD, (0, height, depth), (0.022, 0.022, 0.014), 4)
    bag = [(0, 0, LEATHER), (0.85, 0.01, LEATHER), (1, 0.05, LEATHER), (1, 0.19, HAIR)]
    bag += [(1.07, 0.195, HAIR), (1.05, 0.29, HAIR), (0.8, 0.33, HAIR), (0, 0.335, 0)]
    body.lathe("Chest", bag, (0, 0.65, -0.24), (0.18, 1, 0.1), steps=12, roundness=0.4)
    body.ball("Chest", GOLD, (0, 0.845, -0.345), (0.035, 0.035, 0.016), 6)
    strap = [
        (0.15, -0.022, HAIR),
        (0.172, -0.02, HAIR),
        (0.172, 0.02, HAIR),
        (0.15, 0.022, 0),
    ]
    for sign in SIDES.values():
        body.lathe(
            "Chest",
            strap,
            (0.135 * sign, 0.85, -0.02),
            (1.1, 1, 0.98),
            (0, 0, pi / 2),
            10,
        )


def model_limbs(body: Body, side: str) -> None:
    sign = SIDES[side]
    arm = [
        (0, 0.61, GOLD),
        (0.06, 0.615, GOLD),
        (0.06, 0.655, JACKET),
        (0.06, 0.72, JACKET),
    ]
    arm += [(0.063, 0.77, JACKET), (0.066, 0.83, JACKET), (0.072, 0.95, JACKET)]
    arm += [(0.05, 1.0, JACKET), (0, 1.015, 0)]
    body.lathe(f"Arm.{side} Forearm.{side}", arm, (0.235 * sign, 0, 0))
    body.ball(f"Hand.{side}", SKIN, (0.235 * sign, 0.565, 0), (0.06, 0.07, 0.065))
    leg = [
        (0.056, 0.08, WHITE),
        (0.06, 0.23, SKIN),
        (0.057, 0.28, SKIN),
        (0.062, 0.34, SKIN),
    ]
    leg += [
        (0.064, 0.385, SHORTS),
        (0.09, 0.39, SHORTS),
        (0.097, 0.58, SHORTS),
        (0, 0.65, 0),
    ]
    body.lathe(f"Thigh.{side} Shin.{side}", leg, (0.1 * sign, 0, 0))
    shoe = [
        (0, 0, WHITE),
        (0.95, 0, WHITE),
        (1, 0.03, 0xD8402F),
        (0.92, 0.08, 0xD8402F),
    ]
    shoe += [(0.55, 0.125, 0xD8402F), (0, 0.135, 0)]
    body.lathe(
        f"Foot.{side}", shoe, (0.1 * sign, 0, 0.035), (0.085, 1, 0.145), steps=10
    )


# ---- The clips. Each gives the pose at a phase, from 0 to tau, and the height above the ground.


def limbs(
    side: str, arm: Vector, elbow: float, hip: float, knee: float, toe: float = 0
) -> Pose:
    """The angles are forwards and outwards. With a `toe` of 0, the foot is level."""
    return {
        f"Arm.{side}": (-arm[0], 0, arm[1] * SIDES[side]),
        f"Forearm.{side}": (-elbow, 0, 0),
        f"Thigh.{side}": (-hip, 0, 0),
        f"Shin.{side}": (knee, 0, 0),
        f"Foot.{side}": (hip - knee - toe, 0, 0),
    }


def idle(phase: float) -> tuple[Pose, float]:
    breath = sin(2 * phase)
    pose: Pose = {"Chest": (0.02 * breath, 0, 0), "Head": (-0.03, 0.3 * sin(phase), 0)}
    for side in SIDES:
        bend = 0.1 + 0.05 * breath
        pose |= limbs(side, (0, 0.2 + 0.03 * breath), 0.3, bend, 2 * bend)
    return pose, 0


def stride(phase: float, effort: float) -> Pose:
    """`effort` is 0 for a walk and 1 for a run."""
    lean, twist = 0.05 + 0.22 * effort, (0.1 + 0.1 * effort) * sin(phase)
    pose: Pose = {
        "Hips": (0, -twist, 0),
        "Chest": (lean, 2 * twist, 0.03 * cos(phase)),
        "Head": (-0.7 * lean, -twist, 0),
    }
    for side, sign in SIDES.items():
        swing, lift = sign * sin(phase), max(sign * cos(phase + 0.5), 0)
        hip = 0.15 + 0.15 * effort + (0.5 + 0.3 * effort) * swing
        knee = 0.2 + 0.25 * effort + (0.85 + 0.75 * effort) * lift**1.5
        toe = 0.25 * swing - (0.3 + 0.8 * effort) * lift
        arm = (-(0.55 + 0.35 * effort) * swing, 0.2)
        pose |= limbs(side, arm, 0.45 + effort - 0.2 * swing, hip, knee, toe)
    return pose


def walk(phase: float) -> tuple[Pose, float]:
    return stride(phase, 0), 0


def run(phase: float) -> tuple[Pose, float]:
    return stride(phase, 1), 0.13 * sin(phase) ** 2


def jump(phase: float) -> tuple[Pose, float]:
    """A leap, which holds its last pose when it is played once."""
    rise = sin(phase / 4)
    pose: Pose = {"Chest": (0.2 - 0.25 * rise, 0, 0), "Head": (-0.1 * rise, 0, 0)}
    pose |= limbs(
        "L", (-0.5 * rise, 0.3 + 0.9 * rise), 0.7, 1.1 * rise, 1.4 * rise, -0.3
    )
    pose |= limbs(
        "R", (0.7 * rise, 0.3 + 0.9 * rise), 0.9, -0.3 * rise, 0.8 * rise, -0.9 * rise
    )
    return pose, 0


def greet(phase: float) -> tuple[Pose, float]:
    pose, _ = idle(0)
    pose["Head"] = (-0.05, 0, -0.12)
    pose["Arm.R"] = (-0.3, 0, -1.85)
    pose["Forearm.R"] = (0, 0, -0.65 + 0.45 * sin(phase))
    pose["Hand.R"] = (0, 0, 0.3 * sin(phase - 1))
    return pose, 0


def cheer(phase: float) -> tuple[Pose, float]:
    crouch, flight = max(-sin(phase), 0), max(sin(phase), 0)
    pose: Pose = {"Chest": (0.25 * crouch, 0, 0), "Head": (-0.25 * flight, 0, 0)}
    for side in SIDES:
        arm, bend = (0.3, 1.95 + 0.3 * sin(phase)), 0.6 * crouch
        pose |= limbs(side, arm, 0, bend, 2 * bend, -0.6 * flight)
        pose[f"Forearm.{side}"] = (0, 0, SIDES[side] * (0.6 - 0.4 * sin(phase)))
    return pose, 0.25 * flight


Motion = Callable[[float], tuple[Pose, float]]
CLIPS: dict[
    str, tuple[Motion, float, int]
] = {  # its seconds, and the steps between its keys
    "Idle": (idle, 4, 16),
    "Walk": (walk, 0.8, 16),
    "Run": (run, 0.56, 16),
    "Jump": (jump, 0.3, 4),
    "Wave": (greet, 0.6, 8),
    "Cheer": (cheer, 0.7, 12),
}


def place_hips(pose: Pose, height: float) -> Vector:
    """So that the lower ankle is `height` above its place at rest."""

    def ankle(side: str) -> float:
        shin = rotate(offset_of(f"Foot.{side}"), pose[f"Shin.{side}"])
        return rotate(add(offset_of(f"Shin.{side}"), shin), pose[f"Thigh.{side}"])[1]

    leg = JOINTS["Thigh.L"][1][1] - JOINTS["Foot.L"][1][1]
    return add(offset_of("Hips"), (0, height - leg - min(map(ankle, SIDES)), 0))


# ---- The GLB file

BYTE, SHORT, FLOAT = 5121, 5123, 5126
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
Json = dict[str, Any]


@dataclass
class Buffer:
    data: bytes = b""
    views: list[Json] = field(default_factory=list)
    accessors: list[Json] = field(default_factory=list)

    def view(self, data: bytes, **more: int) -> None:
        where = {"byteOffset": len(self.data), "byteLength": len(data)}
        self.views.append({"buffer": 0, **where, **more})
        self.data += data + bytes(-len(data) % 4)

    def accessor(self, kind: int, width: int, count: int, **more: Any) -> int:
        """Into the latest view."""
        shape = {"componentType": kind, "type": TYPES[width], "count": count}
        self.accessors.append({"bufferView": len(self.views) - 1, **shape, **more})
        return len(self.accessors) - 1

    def floats(self, rows: Sequence[Vector], **more: Any) -> int:
        numbers = [round(number, 5) for number in chain(*rows)]
        self.view(struct.pack(f"<{len(numbers)}f", *numbers))
        return self.accessor(FLOAT, len(rows[0]), len(rows), **more)


def write_mesh(buffer: Buffer) -> Json:
    body = Body()
    model_head(body)
    model_trunk(body)
    for side in SIDES:
        model_limbs(body, side)

    count = len(body.vertices)
    axes = list(zip(*(struct.unpack_from("<3f", vertex) for vertex in body.vertices)))
    box = {"min": list(map(min, axes)), "max": list(map(max, axes))}
    buffer.view(b"".join(body.vertices), byteStride=36)
    attributes = {
        "POSITION": buffer.accessor(FLOAT, 3, count, **box),
        "NORMAL": buffer.accessor(FLOAT, 3, count, byteOffset=12),
        "COLOR_0": buffer.accessor(BYTE, 3, count, byteOffset=24, normalized=True),
        "JOINTS_0": buffer.accessor(BYTE, 4, count, byteOffset=28),
        "WEIGHTS_0": buffer.accessor(BYTE, 4, count, byteOffset=32, normalized=True),
    }
    buffer.view(struct.pack(f"<{len(body.indices)}H", *body.indices))
    indices = buffer.accessor(SHORT, 1, len(body.indices))
    return {
        "primitives": [{"attributes": attributes, "indices": indices, "material": 0}]
    }


def write_clip(buffer: Buffer, name: str) -> Json:
    motion, seconds, steps = CLIPS[name]
    keys = [motion(tau * step / steps) for step in range(steps + 1)]
    times = [(seconds * step / steps,) for step in range(steps + 1)]
    clock = buffer.floats(times, min=[0], max=[seconds])
    tracks = {("Hips", "translation"): [place_hips(*key) for key in keys]}
    for joint in keys[0][0]:
        tracks[joint, "rotation"] = [quaternion(pose[joint]) for pose, _ in keys]
    return {
        "name": name,
        "samplers": [
            {"input": clock, "output": buffer.floats(t)} for t in tracks.values()
        ],
        "channels": [
            {"sampler": number, "target": {"node": NUMBERS[joint], "path": path}}
            for number, (joint, path) in enumerate(tracks)
        ],
    }


def write_joint(name: str) -> Json:
    node: Json = {"name": name, "translation": [round(x, 4) for x in offset_of(name)]}
    children = [NUMBERS[child] for child in JOINTS if JOINTS[child][0] == name]
    return node | {"children": children} if children else node


def make_glb() -> bytes:
    buffer = Buffer()
    unbind = [
        (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1)
        for _, (x, y, z) in JOINTS.values()
    ]
    document = {
        "asset": {"version": "2.0", "generator": Path(__file__).name},
        "scene": 0,
        "scenes": [{"nodes": [0, len(JOINTS)]}],
        "nodes": [*map(write_joint, JOINTS), {"name": "Body", "mesh": 0, "skin": 0}],
        "meshes": [write_mesh(buffer)],
        "materials": [
            {"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.6}}
        ],
        "skins": [
            {
                "joints": [*NUMBERS.values()],
                "inverseBindMatrices": buffer.floats(unbind),
            }
        ],
        "animations": [write_clip(buffer, name) for name in CLIPS],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(buffer.data), b"BIN") + buffer.data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


# ---- The sounds. Each gives the sample at a time in seconds.

RATE = 16000
Signal = Callable[[float], float]
hiss = random.Random(1)


def chime(semitones: list[int], gap: float, decay: float) -> Signal:
    """Bells that ring one after another. They are tuned from the C above middle C."""

    def bell(semitone: int, time: float) -> float:
        turn = tau * 523.25 * 2 ** (semitone / 12) * time
        tone = sin(turn) + 0.3 * sin(2 * turn) * math.exp(-20 * time)
        return 0.3 * tone * min(max(300 * time, 0), 1) * math.exp(-decay * abs(time))

    return lambda time: sum(bell(s, time - gap * i) for i, s in enumerate(semitones))


def footstep(time: float) -> float:
    thud = sin(tau * 110 * time) * math.exp(-45 * time)
    return 0.6 * thud + 0.2 * hiss.uniform(-1, 1) * math.exp(-70 * time)


def hop(time: float) -> float:
    return 0.4 * sin(tau * (240 + 900 * time) * time) * math.exp(-8 * time)


SOUNDS: dict[str, tuple[Signal, float]] = {
    "step": (footstep, 0.09),
    "jump": (hop, 0.2),
    "click": (chime([7], 0, 60), 0.06),
    "parcel": (chime([7, 12], 0.07, 11), 0.35),
    "fanfare": (chime([0, 4, 7, 12, 7, 12], 0.11, 6), 1.1),
}


def save_sound(path: Path, signal: Signal, seconds: float) -> None:
    count = round(seconds * RATE)
    # The end fades out, or it would click.
    samples = (signal(i / RATE) * min((count - i) / 320, 1) for i in range(count))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, count, "NONE", ""))
        file.writeframes(
            struct.pack(f"={count}h", *(round(32767 * s) for s in samples))
        )


if __name__ == "__main__":
    model = make_glb()
    for folder in USERS:
        (folder / "courier.glb").write_bytes(model)
    for sound, recipe in SOUNDS.items():
        save_sound(GAME / "sounds" / f"{sound}.wav", *recipe)
