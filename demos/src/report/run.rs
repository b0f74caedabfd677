//! What came of playing one recording to its end.

use ticlock_sim::{BySeat, EventKind, GameError, LevelResult, Phase, Settings, Standings};
use ticlock_wad_tools::MapName;

use crate::judge::{Analysis, Breach, Category, Claims, Signature};
use crate::{Divergence, Edit, FileNote, Playback, levelstat, statdump};

/// The text file that came with a demo.
#[derive(Clone, Debug)]
pub struct DemoText {
    /// The file's name.
    pub name: String,
    /// What it says.
    pub claims: Claims,
}

/// Where a recording and its files came from.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// What to call the recording.
    pub name: String,
    /// What it is played with.
    pub files: Vec<FileNote>,
    /// How those differ from the ones that it was recorded with.
    pub wrong_files: Vec<String>,
    /// What it or its text names, but was not found.
    pub missing_files: Vec<String>,
    /// Whether neither it, its text nor the user named the IWAD that it is played with.
    pub is_iwad_guessed: bool,
    /// The text that came with it.
    pub text: Option<DemoText>,
}

/// A recording that has been played and judged.
#[derive(Clone, Debug)]
pub struct Run {
    /// Whether it fails unless it finishes.
    pub requires_exit: bool,
    pub(super) sources: Sources,
    pub(super) analysis: Analysis,
    pub(super) settings: Settings,
    pub(super) tics: u32,
    pub(super) warnings: Vec<String>,
    pub(super) edits: Vec<Edit>,
    pub(super) signature: Signature,
    pub(super) checkpoints: usize,
    pub(super) divergence: Option<Divergence>,
    /// By seat.
    pub(super) names: Vec<String>,
    /// The level that it ends in the middle of, and the standings of all who played in that.
    pub(super) unfinished: Option<(MapName, Standings)>,
}

impl Run {
    /// Plays a `playback` that has run no tic, and calls `on_tic` after each.
    pub fn play(
        sources: Sources,
        playback: &mut Playback,
        on_tic: &mut dyn FnMut(u32),
    ) -> Result<Self, GameError> {
        let (recording, settings) =
            (playback.recording().clone(), playback.game().state().settings);
        let (mut analysis, mut took_part) = (Analysis::new(playback.game()), settings.present);
        for (tic, commands) in (0..).zip(recording.script.iter()) {
            playback.step()?;
            let game = playback.game();
            analysis.watch(&commands, game);
            if game.events().iter().any(|event| matches!(event.kind, EventKind::LevelStarted(_))) {
                took_part = BySeat::default();
            }
            game.state().present_players().for_each(|(seat, _)| took_part[seat] = true);
            on_tic(tic);
        }
        analysis.finish(playback.game());
        let state = playback.game().state();
        let names = Vec::from_iter(recording.names.clone().map(Option::unwrap_or_default));
        let unfinished = (state.phase == Phase::Level && !state.is_exiting())
            .then(|| (state.level.map, Standings::of_seats(state, took_part).with_names(&names)));
        Ok(Self {
            requires_exit: false,
            sources,
            analysis,
            settings,
            tics: recording.script.len(),
            warnings: recording.warnings.clone(),
            edits: recording.edits.clone(),
            signature: recording.signature,
            checkpoints: recording.checkpoints.len(),
            divergence: playback.divergence(),
            names,
            unfinished,
        })
    }

    /// Whether nothing shows that it played otherwise than it was recorded.
    pub fn is_sound(&self) -> bool {
        self.divergence.is_none() && self.sources.wrong_files.is_empty()
    }

    /// Whether it is sound, and finishes if it must.
    pub fn passes(&self) -> bool {
        self.is_sound() && self.failure_to_finish().is_none()
    }

    /// How it falls short of an exit, if it must reach one.
    pub fn failure_to_finish(&self) -> Option<String> {
        let claimed = self.claims().and_then(|claims| claims.time);
        let failure = match (self.analysis.time(), claimed, &self.unfinished) {
            (None, ..) => "it never reaches an exit".to_owned(),
            // Many a run goes on into the next level, so only its text can tell that it stops early.
            (Some(time), Some(claimed), Some((map, _))) if time.seconds() < claimed.seconds() => {
                format!("it ends in {map}, short of the {claimed} that its text claims")
            }
            _ => return None,
        };
        self.requires_exit.then_some(failure)
    }

    /// Chocolate Doom's `-statdump`.
    pub fn statdump(&self) -> String {
        statdump::format(&Vec::from_iter(self.analysis.levels().iter().map(|it| it.result)))
    }

    /// dsda-doom's `levelstat.txt`.
    pub fn levelstat(&self) -> String {
        levelstat::format(&Vec::from_iter(self.analysis.levels().iter().map(|it| it.counted_once)))
    }

    /// dsda-doom's `analysis.txt`.
    pub fn analysis_file(&self) -> String {
        self.analysis.to_dsda_file(self.signature)
    }

    pub(super) fn failures(&self) -> impl Iterator<Item = String> {
        let wrong_files = self.sources.wrong_files.iter().cloned();
        wrong_files.chain(self.divergence.map(super::out_of_sync)).chain(self.failure_to_finish())
    }

    pub(super) fn standings(&self, level: &LevelResult) -> Standings {
        Standings::of_level(level, self.settings.mode).with_names(&self.names)
    }

    /// Only a run that reaches an exit has one, and a deathmatch is no run.
    pub(super) fn category(&self) -> Option<String> {
        let is_run = self.analysis.time().is_some() && !self.settings.mode.is_deathmatch();
        is_run.then(|| self.analysis.category_name())
    }

    fn standing(&self) -> impl Iterator<Item = (Category, Option<&Breach>)> {
        self.analysis.standing().filter(|_| !self.settings.mode.is_deathmatch())
    }

    /// The other categories that it meets, but for those that go without saying.
    pub(super) fn also(&self) -> Vec<String> {
        let is_news = |&category: &Category| match category {
            Category::UvSpeed | Category::NmSpeed | Category::NoMo => false,
            Category::Pacifist if self.analysis.meets(Category::Stroller) => false,
            Category::AlmostReality => !self.analysis.meets(Category::Reality),
            _ => Some(category) != self.analysis.category(),
        };
        let met = self.standing().filter(|(_, breach)| breach.is_none()).map(|it| it.0);
        met.filter(is_news).map(|category| category.to_string()).collect()
    }

    /// The categories that it lost, earliest first.
    pub(super) fn lost(&self) -> Vec<(Category, &Breach)> {
        let lost = self.standing().filter_map(|(category, breach)| Some((category, breach?)));
        let mut lost = Vec::from_iter(lost);
        lost.sort_by_key(|(_, breach)| breach.tic);
        lost
    }

    pub(super) fn claims(&self) -> Option<&Claims> {
        self.sources.text.as_ref().map(|text| &text.claims)
    }

    /// The time that its text claims, and whether that is so.
    pub(super) fn claimed_time(&self) -> Option<(String, bool)> {
        let claimed = self.claims()?.time?;
        Some((claimed.to_string(), self.analysis.time().is_some_and(|it| it.agrees_with(claimed))))
    }

    /// The category that its text claims, and whether it meets that.
    pub(super) fn claimed_category(&self) -> Option<(String, bool)> {
        let claimed = self.claims()?.category?;
        Some((claimed.to_string(), self.category().is_some() && self.analysis.meets(claimed)))
    }
}
