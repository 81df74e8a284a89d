-- A store that release 1.0 made.
PRAGMA application_id = 0x4C696665;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE census (
        parameters TEXT NOT NULL, soups INTEGER NOT NULL, seconds REAL NOT NULL, longest_soup INTEGER NOT NULL,
        unresolved INTEGER NOT NULL, unresolved_soups TEXT NOT NULL);
INSERT INTO "census" VALUES('{"rule": "B2/S34H", "board": null, "edges": null, "density": null, "symmetry": "D8_1", "max_generations": 1000000, "stable_window": null, "lifespans": false, "seed": "old_"}',40,6.54025680000813736114e-02,0,0,'[]');
CREATE TABLE lifespans (lifespan INTEGER PRIMARY KEY, soups INTEGER NOT NULL);
CREATE TABLE objects (
        code TEXT PRIMARY KEY, kind TEXT NOT NULL, period INTEGER, symmetry TEXT NOT NULL, count INTEGER NOT NULL,
        sample_soups TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "objects" VALUES('xp2_13','oscillator',2,'D2_x',40,'[1, 5, 9, 11, 12, 13, 14, 15, 17, 18]');
INSERT INTO "objects" VALUES('xp2_142','oscillator',2,'D2_x',22,'[1, 6, 10, 13, 20, 26, 34, 38]');
INSERT INTO "objects" VALUES('xp2_145','oscillator',2,'C1',4,'[1]');
INSERT INTO "objects" VALUES('xp2_3','oscillator',2,'C2',386,'[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]');
INSERT INTO "objects" VALUES('xp3_356','oscillator',3,'D4_x',29,'[1, 3, 6, 8, 9, 11, 13, 16, 18, 21]');
INSERT INTO "objects" VALUES('xp48_76h','oscillator',48,'C1',4,'[21, 35]');
INSERT INTO "objects" VALUES('xp4_14g','oscillator',4,'C2',43,'[0, 3, 4, 8, 10, 11, 17, 18, 25, 28]');
INSERT INTO "objects" VALUES('xp4_15sg','oscillator',4,'C1',2,'[30]');
INSERT INTO "objects" VALUES('xp4_29','oscillator',4,'C1',32,'[0, 3, 4, 7, 9, 15, 18, 27, 28, 32]');
INSERT INTO "objects" VALUES('xp4_8ke52','oscillator',4,'D4_x',2,'[26]');
COMMIT;
