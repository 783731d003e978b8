-- Where the database was when it was known to be the live one; empty after a restore.
-- Anywhere else it may be a copy, which must send nothing.
ALTER TABLE site ADD COLUMN live_location TEXT;
