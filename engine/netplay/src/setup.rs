use serde::{Deserialize, Serialize};
use ticlock_demos::{DemoError, Recording, SeenLines};
use ticlock_sim::{Dialect, GameError, Settings};

/// What the host decides about the game itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchSetup {
    /// The rules. Who is present is settled by the first tic's commands.
    pub settings: Settings,
    /// Whether the WADs' own `DEHACKED` lumps apply.
    pub embedded_patches: bool,
    /// How the patches are read.
    pub dialect: Dialect,
    /// Whether players turn in the coarse steps that a vanilla `.lmp` can hold.
    pub coarse_turning: bool,
    /// A match file to play on from, in place of a new game.
    pub resumes: Option<Vec<u8>>,
}

/// Why a match cannot be set up.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The offer's settings are not a [`MatchSetup`].
    #[error("the host's settings cannot be read; use the same release on both machines")]
    Unreadable,
    /// The game to resume is damaged.
    #[error("cannot resume the game: {0}")]
    Recording(#[from] DemoError),
    /// The level cannot be played.
    #[error(transparent)]
    Game(#[from] GameError),
}

impl MatchSetup {
    /// A new game with these rules.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            embedded_patches: true,
            dialect: Dialect::default(),
            coarse_turning: false,
            resumes: None,
        }
    }

    /// The automap of the save that it resumes.
    pub fn seen_lines(&self) -> Option<SeenLines> {
        Recording::parse(self.resumes.as_ref()?).ok()?.seen_lines
    }

    /// The bytes for `Offer::settings`.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("plain data always encodes into a vector")
    }

    /// The reverse of [`MatchSetup::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SetupError> {
        postcard::from_bytes(bytes).map_err(|_| SetupError::Unreadable)
    }
}
