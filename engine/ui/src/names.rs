use ticlock_sim::Seat;

/// The name given for a seat, or else its colour.
pub(crate) fn name_of(names: &[String], seat: Seat) -> &str {
    let given = names.get(seat.index()).filter(|name| !name.is_empty());
    given.map_or(seat.colour_name(), String::as_str)
}
