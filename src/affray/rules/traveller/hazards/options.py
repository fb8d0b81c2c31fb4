"""The options for gear and hazards (traveller-gear.md, "Options")."""

from affray.engine.options import switch_option

POWERED_ARMOR = switch_option("powered-armor", "on", "Battle dress doubles STR, never tires, and helps surprise")
BUILT_IN_SIGHTS = switch_option("built-in-sights", "on", "The ACR and the gauss rifle ignore darkness")
# By the effect that each puts on the scene.
SCENE_OPTIONS = {
    "zero-G": switch_option("zero-g", "off", "No gravity: running, striking and firing risk a tumble", scene=True),
    "vacuum": switch_option("vacuum", "off", "No air: wounds hole suits, and having none is deadly", scene=True),
}
HAZARD_OPTIONS = (POWERED_ARMOR, *SCENE_OPTIONS.values())
