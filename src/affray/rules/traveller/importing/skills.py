"""Telling a roster's column of a skill from one such as Age or Rank."""

from affray.engine.importing import pieces

# Besides those that a rule set's weapons name.
GENERAL_SKILLS = pieces(
    "Admin, Air/Raft, Athletics, ATV, Battle Dress, Blade Cbt, Blade Combat, Brawling, Bribery, Broker, Carousing,"
    " Combat Engineering, Commo, Communications, Computer, Demolitions, Electronic, Electronics, Energy Weapons,"
    " Engineer, Engineering, Equestrian, Forgery, Forward Observer, Fwd Obsvr, Gambling, Grav Vehicle, Gravitics,"
    " Gun Cbt, Gun Combat, Gunnery, Handgun, Heavy Weapons, Hunting, Instruction, Interrogation, Intrusion,"
    " Jack-o-T, Jack of all Trades, JOT, Leader, Legal, Liaison, Mechanical, Medical, Melee, Navigation, Pilot,"
    " Prospecting, Recon, Recruiting, Robotics, Sensor Ops, Ship Tactics, Ship's Boat, Stealth, Steward, Streetwise,"
    " Survey, Survival, Tactics, Trader, Vacc Suit, Vehicle, Zero-G Combat"
)
