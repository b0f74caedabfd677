/// How well a bot fights. All of them find their way equally well.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[doc(alias("skill", "difficulty"))]
pub enum Prowess {
    /// Slow to react and wide of the mark.
    Novice,
    /// About as quick and as accurate as a casual player.
    #[default]
    Regular,
    /// Quick and accurate, though still within human limits.
    Veteran,
}

/// The limits that a [`Prowess`] sets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reflexes {
    /// From noticing a foe to starting to turn on them.
    pub reaction_tics: u32,
    /// How far the aim wanders to either side.
    pub aim_error_degrees: f32,
    /// How far the aim trails behind a moving foe.
    pub tracking_lag_tics: f32,
    pub turn_degrees_per_tic: f32,
    /// In units per tic. A full run is nearly 17.
    pub dodging_speed: f32,
}

impl Prowess {
    pub(crate) fn reflexes(self) -> Reflexes {
        let (reaction_tics, aim_error_degrees, tracking_lag_tics, turn, dodging_speed) = match self
        {
            Self::Novice => (21, 11.0, 4.0, 8.0, 5.0),
            Self::Regular => (13, 6.0, 2.5, 12.0, 9.0),
            Self::Veteran => (7, 2.0, 0.5, 22.0, 15.0),
        };
        Reflexes {
            reaction_tics,
            aim_error_degrees,
            tracking_lag_tics,
            turn_degrees_per_tic: turn,
            dodging_speed,
        }
    }
}
