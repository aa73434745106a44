def seed_for(date: str | _dt.date) -> Seed:
    """The seed of a date, or of text such as "2027-01-31".

    A datetime gives its day in UTC, so that all players change deals together.
    """
    if isinstance(date, _dt.datetime):
        date = date.astimezone(_dt.timezone.utc).date()
    if str(date) not in days:
        raise ValueError(f"the calendar has no deal for {date}")
    seed: Seed = days[str(date)]["seed"]
    return seed


seedFor = seed_for
