def seed_for(date: str | _dt.date) -> int | str:
    """The seed of a date, or of text such as "2027-01-31".

    A datetime gives its day in UTC, so that all players change deals together.
    """
    if isinstance(date, _dt.datetime):
        date = date.astimezone(_dt.timezone.utc).date()
    if str(date) not in days:
        raise ValueError(f"the calendar has no deal for {date}")
    return days[str(date)]["seed"]


seedFor = seed_for
