-- A store in format 1. Every later release must open it: never change this file.
PRAGMA application_id = 1281975909;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE census (
        parameters TEXT NOT NULL, soups INTEGER NOT NULL, seconds REAL NOT NULL, longest_soup INTEGER NOT NULL,
        unresolved INTEGER NOT NULL, unresolved_soups TEXT NOT NULL);
INSERT INTO "census" VALUES('{"rule": "B3/S23", "board": "20x12", "edges": "dead", "density": 0.3, "symmetry": "C1", "max_generations": 150, "lifespans": true, "seed": "kept_"}',40,2.15443889992457116022e-02,37,3,'[10, 28, 30]');
CREATE TABLE lifespans (lifespan INTEGER PRIMARY KEY, soups INTEGER NOT NULL);
INSERT INTO "lifespans" VALUES(11,1);
INSERT INTO "lifespans" VALUES(15,1);
INSERT INTO "lifespans" VALUES(18,1);
INSERT INTO "lifespans" VALUES(21,1);
INSERT INTO "lifespans" VALUES(22,2);
INSERT INTO "lifespans" VALUES(23,2);
INSERT INTO "lifespans" VALUES(29,2);
INSERT INTO "lifespans" VALUES(30,1);
INSERT INTO "lifespans" VALUES(31,1);
INSERT INTO "lifespans" VALUES(33,1);
INSERT INTO "lifespans" VALUES(35,1);
INSERT INTO "lifespans" VALUES(36,1);
INSERT INTO "lifespans" VALUES(38,1);
INSERT INTO "lifespans" VALUES(40,1);
INSERT INTO "lifespans" VALUES(43,1);
INSERT INTO "lifespans" VALUES(45,2);
INSERT INTO "lifespans" VALUES(46,1);
INSERT INTO "lifespans" VALUES(47,1);
INSERT INTO "lifespans" VALUES(49,1);
INSERT INTO "lifespans" VALUES(50,1);
INSERT INTO "lifespans" VALUES(53,2);
INSERT INTO "lifespans" VALUES(54,1);
INSERT INTO "lifespans" VALUES(56,1);
INSERT INTO "lifespans" VALUES(59,2);
INSERT INTO "lifespans" VALUES(72,1);
INSERT INTO "lifespans" VALUES(74,1);
INSERT INTO "lifespans" VALUES(81,1);
INSERT INTO "lifespans" VALUES(93,1);
INSERT INTO "lifespans" VALUES(104,1);
INSERT INTO "lifespans" VALUES(116,1);
INSERT INTO "lifespans" VALUES(118,1);
CREATE TABLE objects (
        code TEXT PRIMARY KEY, kind TEXT NOT NULL, period INTEGER, symmetry TEXT NOT NULL, count INTEGER NOT NULL,
        sample_soups TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "objects" VALUES('wall_xs6_9f','still_life',1,'D2_+',1,'[35]');
INSERT INTO "objects" VALUES('wall_xs9_ehr','still_life',1,'D2_+',1,'[4]');
INSERT INTO "objects" VALUES('xp2_7','oscillator',2,'D4_+',13,'[0, 1, 5, 11, 16, 17, 20, 27, 35, 39]');
INSERT INTO "objects" VALUES('xs4_252','still_life',1,'D8',1,'[31]');
INSERT INTO "objects" VALUES('xs4_33','still_life',1,'D8',41,'[0, 3, 5, 8, 9, 11, 12, 14, 15, 17]');
INSERT INTO "objects" VALUES('xs5_253','still_life',1,'D2_x',6,'[6, 15, 24, 31, 37, 39]');
INSERT INTO "objects" VALUES('xs6_356','still_life',1,'D4_x',1,'[32]');
INSERT INTO "objects" VALUES('xs6_696','still_life',1,'D4_+',11,'[0, 11, 15, 25, 26, 29, 35, 39]');
INSERT INTO "objects" VALUES('xs7_2596','still_life',1,'D2_x',3,'[13, 18, 38]');
COMMIT;
