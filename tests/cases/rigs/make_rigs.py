"""Makes the rigged test models in this folder, and the poses that Blender gives them.

Run it as `blender -b -P make_rigs.py`. Each line of a .txt file is a time in seconds and the
place of one vertex, with y up.
"""

import importlib
import math
from pathlib import Path
from typing import Any

bpy: Any = importlib.import_module("bpy")  # it exists only inside Blender
# The glTF exporter of Blender 3.4 still uses this name.
setattr(importlib.import_module("numpy"), "bool", bool)

FOLDER = Path(__file__).resolve().parent
FRAMES_PER_SECOND = 8
LAST_FRAME = 8
CORNERS = [(-0.2, -0.1), (0.2, -0.1), (0.0, 0.2)]


def add_object(name: str, data: Any) -> Any:
    added = bpy.data.objects.new(name, data)
    bpy.context.collection.objects.link(added)
    return added


def add_column(name: str, levels: int) -> Any:
    """A three-sided column with a ring of vertices at each whole height."""
    vertices = [(x, y, z) for z in range(levels) for x, y in CORNERS]
    faces = [
        (3 * z + i, 3 * z + (i + 1) % 3, 3 * z + 3 + (i + 1) % 3, 3 * z + 3 + i)
        for z in range(levels - 1)
        for i in range(3)
    ]
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(vertices, [], faces)
    return add_object(name, mesh)


def add_skeleton() -> Any:
    skeleton = add_object("Skeleton", bpy.data.armatures.new("Skeleton"))
    skeleton.location = (0.5, 0.25, 0)
    skeleton.rotation_euler = (0, 0, 0.4)
    bpy.context.view_layer.objects.active = skeleton
    bpy.ops.object.mode_set(mode="EDIT")
    root, tip = (skeleton.data.edit_bones.new(name) for name in ("root", "tip"))
    root.head, root.tail = (0, 0, 0), (0, 0, 1)
    tip.head, tip.tail, tip.roll, tip.parent = (0, 0, 1), (0.2, 0, 2), 0.5, root
    bpy.ops.object.mode_set(mode="OBJECT")
    return skeleton


def add_keys(owner: Any, path: str, keys: dict[int, Any]) -> None:
    for frame, value in keys.items():
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)


def add_stalk(skeleton: Any) -> Any:
    stalk = add_column("Stalk", 3)
    stalk.parent = skeleton
    stalk.modifiers.new("skin", "ARMATURE").object = skeleton
    for name, weights in (("root", (1, 0.4, 0)), ("tip", (0, 0.6, 1))):
        group = stalk.vertex_groups.new(name=name)
        for level, weight in enumerate(weights):
            if weight > 0:
                group.add([3 * level + i for i in range(3)], weight, "REPLACE")
    root, tip = skeleton.pose.bones
    add_keys(root, "location", {0: (0, 0, 0), LAST_FRAME: (0.3, 0.2, 0)})
    add_keys(tip, "scale", {0: (1, 1, 1), LAST_FRAME: (1.5, 1.5, 1.5)})
    turn = (math.cos(0.6), math.sin(0.6), 0, 0)
    add_keys(
        tip, "rotation_quaternion", {0: (1, 0, 0, 0), 4: turn, LAST_FRAME: (1, 0, 0, 0)}
    )
    return stalk


def add_shapes(stalk: Any) -> None:
    stalk.shape_key_add(name="Basis")
    for name, vertex, keys in (
        ("bulge", 4, {0: 0.0, 4: 1.0}),
        ("spike", 8, {0: 0.0, LAST_FRAME: 0.5}),
    ):
        shape = stalk.shape_key_add(name=name, from_mix=False)
        shape.data[vertex].co.x += 0.7
        add_keys(shape, "value", keys)


def write_poses(name: str, objects: list[Any]) -> None:
    lines = []
    for frame in (0, 3, LAST_FRAME):
        bpy.context.scene.frame_set(frame)
        for source in objects:
            posed = source.evaluated_get(bpy.context.evaluated_depsgraph_get())
            for vertex in posed.data.vertices:
                x, y, z = posed.matrix_world @ vertex.co
                lines.append(f"{frame / FRAMES_PER_SECOND} {x:.5f} {z:.5f} {-y:.5f}\n")
    (FOLDER / name).write_text("".join(lines))
    bpy.context.scene.frame_set(0)


def export_fbx(name: str, **options: Any) -> None:
    bpy.ops.export_scene.fbx(
        filepath=str(FOLDER / name),
        add_leaf_bones=False,
        bake_anim_use_all_actions=False,
        bake_anim_use_nla_strips=False,
        bake_anim_simplify_factor=0,
        **options,
    )


def export_collada(name: str, stalk: Any) -> None:
    """Blender binds a skin by its local matrix, which is right only if it has no parent."""
    skeleton, world = stalk.parent, stalk.matrix_world.copy()
    stalk.parent, stalk.matrix_world = None, world
    bpy.ops.wm.collada_export(filepath=str(FOLDER / name), include_all_actions=False)
    stalk.parent, stalk.matrix_world = skeleton, world


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps, scene.frame_start, scene.frame_end = (
        FRAMES_PER_SECOND,
        0,
        LAST_FRAME,
    )
    stalk = add_stalk(add_skeleton())
    box = add_column("Box", 2)
    add_keys(box, "location", {0: (-1, 0, 0), LAST_FRAME: (-2, 1, 0.5)})
    add_keys(box, "rotation_euler", {0: (0, 0, 0), LAST_FRAME: (0.5, 1, 0)})
    write_poses("stalk.txt", [stalk, box])
    export_collada("stalk.dae", stalk)
    export_fbx(
        "stalk_z_up.fbx",
        axis_up="Z",
        axis_forward="Y",
        apply_scale_options="FBX_SCALE_ALL",
    )
    export_fbx("stalk_clip.fbx", object_types={"ARMATURE"})

    add_shapes(stalk)
    write_poses("stalk_shapes.txt", [stalk, box])
    export_fbx("stalk_shapes.fbx")
    bpy.ops.export_scene.gltf(
        filepath=str(FOLDER / "stalk_shapes.glb"), export_nla_strips=False
    )
    stalk.name = "tip"
    export_fbx("namesake.fbx")


main()
