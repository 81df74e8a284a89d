-- A store that release 1.0 made.
PRAGMA application_id = 0x4C696665;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE census (
        parameters TEXT NOT NULL, soups INTEGER NOT NULL, seconds REAL NOT NULL, longest_soup INTEGER NOT NULL,
        unresolved INTEGER NOT NULL, unresolved_soups TEXT NOT NULL);
INSERT INTO "census" VALUES('{"rule": "B2/S34H", "board": null, "edges": null, "density": null, "symmetry": "C1", "max_generations": 1000000, "stable_window": null, "lifespans": false, "seed": "old_"}',40,4.72848350000276695936e-02,0,0,'[]');
CREATE TABLE lifespans (lifespan INTEGER PRIMARY KEY, soups INTEGER NOT NULL);
CREATE TABLE objects (
        code TEXT PRIMARY KEY, kind TEXT NOT NULL, period INTEGER, symmetry TEXT NOT NULL, count INTEGER NOT NULL,
        sample_soups TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "objects" VALUES('xp2_13','oscillator',2,'D2_x',5,'[13, 14, 21, 38]');
INSERT INTO "objects" VALUES('xp2_142','oscillator',2,'D2_x',25,'[0, 2, 4, 5, 6, 8, 10, 13, 16, 17]');
INSERT INTO "objects" VALUES('xp2_145','oscillator',2,'C1',3,'[6, 16, 27]');
INSERT INTO "objects" VALUES('xp2_3','oscillator',2,'C2',144,'[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]');
INSERT INTO "objects" VALUES('xp3_356','oscillator',3,'D4_x',1,'[8]');
INSERT INTO "objects" VALUES('xp4_14g','oscillator',4,'C2',2,'[31, 37]');
INSERT INTO "objects" VALUES('xp4_29','oscillator',4,'C1',12,'[4, 8, 11, 14, 20, 21, 23, 24, 32, 34]');
INSERT INTO "objects" VALUES('xp4_md','oscillator',4,'C2',1,'[32]');
COMMIT;
