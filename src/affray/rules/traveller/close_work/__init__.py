"""Holds, prisoners, first aid and thrown blades, for every edition (traveller-close-work.md, "Actions")."""
