//! Calendars, as a daily-deal game uses them.
