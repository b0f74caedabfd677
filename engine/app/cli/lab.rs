//! The `lab` commands' arguments.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches, Subcommand};
use ticlock_lab::{Comparison, Place, Scenario, ScenarioError, Section};

use super::{DemoArgs, FileArgs, WindowArgs};

#[derive(Debug, Subcommand)]
pub enum LabCommand {
    /// List the lessons, or take one
    Lesson(LessonArgs),
    /// Play a match on a simulated network, and measure it
    Run(RunArgs),
    /// Tell the story of a match, one event at a time
    Step(StepArgs),
    /// Measure each way of keeping in step as the network worsens
    ///
    /// With no scenario, each match lasts 20 seconds and loses 2% of its packets.
    Compare(CompareArgs),
    /// Play against bots through a bad network, with every screen in view
    ///
    /// With no scenario, there are 2 players and a round trip of 100 ms.
    Play(LabPlayArgs),
    /// Roll back and rerun every tic of a recording, and name any field that differs
    Synctest(SyncTestArgs),
    /// Turn an event log into a report
    Report(ReportArgs),
    /// Print the Wireshark dissector
    Dissector,
}

#[derive(Debug, Args)]
pub struct ScenarioArgs {
    /// A TOML scenario, or a lesson's name. Flags override it
    pub scenario: Option<PathBuf>,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub files: FileArgs,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct LabOutputs {
    /// Print the figures as JSON
    #[arg(long)]
    pub json: bool,
    /// Write a page to explore the match in
    #[arg(long, value_name = "HTML")]
    pub report: Option<PathBuf>,
    /// Write the sequence diagram
    #[arg(long, value_name = "SVG")]
    pub svg: Option<PathBuf>,
    /// How much of the match that diagram shows [default: 500]
    #[arg(long, value_name = "MS", requires = "svg", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub span_ms: Option<u32>,
    /// Write the event log, as JSON
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Write the packets, for Wireshark
    #[arg(long, value_name = "FILE")]
    pub pcap: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub outputs: LabOutputs,
    #[command(flatten)]
    pub scenario: ScenarioArgs,
}

#[derive(Debug, Args)]
pub struct LessonArgs {
    /// The lesson to take
    pub name: Option<String>,
    /// Print its scenario file instead, to start your own from
    #[arg(long, requires = "name")]
    pub source: bool,
    #[command(flatten)]
    pub outputs: LabOutputs,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub files: FileArgs,
}

#[derive(Debug, Args)]
pub struct StepArgs {
    /// Follow only this player, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    pub player: Option<u8>,
    /// Tell the story of an event log, in place of a scenario
    #[arg(long, value_name = "FILE", conflicts_with = "scenario")]
    pub from_log: Option<PathBuf>,
    #[command(flatten)]
    pub scenario: ScenarioArgs,
}

#[derive(Debug, Args)]
pub struct CompareArgs {
    /// delay, loss, players, or any setting with its values, as in ticdup=1,2,3
    #[arg(long, value_name = "WHAT", default_value = "delay")]
    pub sweep: String,
    /// The models to compare; add -tcp to one for a reliable, ordered link
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_values = Comparison::USUAL_MODELS)]
    pub models: Vec<String>,
    /// Print the rows as JSON
    #[arg(long)]
    pub json: bool,
    /// Write them as CSV; "-" is standard output
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Plot speed, delay and traffic
    #[arg(long, value_name = "SVG")]
    pub plot: Option<PathBuf>,
    /// Write a page with the plot and the rows
    #[arg(long, value_name = "HTML")]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    pub scenario: ScenarioArgs,
}

#[derive(Debug, Args)]
pub struct LabPlayArgs {
    #[command(flatten)]
    pub scenario: ScenarioArgs,
    #[command(flatten)]
    pub window: WindowArgs,
}

/// What a real match can leave for the lab.
#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "For the lab")]
pub struct TapArgs {
    /// At the end, write a page to explore the match in
    #[arg(long, value_name = "HTML")]
    pub report: Option<PathBuf>,
    /// At the end, write the event log, for `lab report` and `lab step`
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Capture this peer's packets, for Wireshark
    #[arg(long, value_name = "FILE")]
    pub pcap: Option<PathBuf>,
}

impl TapArgs {
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.report, &self.log, &self.pcap].into_iter().filter_map(Option::as_deref)
    }
}

#[derive(Debug, Args)]
pub struct SyncTestArgs {
    /// How many tics to go back each time
    #[arg(long, value_name = "TICS", default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..=64))]
    pub depth: u32,
    /// Flip a bit when this tic is rerun, to see what a failure looks like
    #[arg(long, value_name = "TIC")]
    pub flip_at: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub demo: DemoArgs,
}

#[derive(Debug, Args)]
pub struct ReportArgs {
    /// An event log, which --log writes
    #[arg(value_name = "LOG")]
    pub event_log: PathBuf,
    /// Where the report and the diagram begin [default: where the log says]
    #[arg(long, value_name = "MS")]
    pub focus_ms: Option<u32>,
    #[command(flatten)]
    pub outputs: LabOutputs,
}

/// A flag for each key of a scenario file, made from the lab's own list of them.
#[derive(Debug)]
pub struct Overrides {
    settings: Vec<(&'static str, String)>,
    groups: Vec<(&'static str, Section, String)>,
}

impl Overrides {
    pub fn apply(&self, scenario: &mut Scenario) -> Result<(), ScenarioError> {
        for (key, value) in &self.settings {
            scenario.set(key, value, Place::flag(key))?;
        }
        self.groups
            .iter()
            .try_for_each(|(name, it, text)| scenario.add(*it, text, Place::flag(name)))
    }
}

impl Args for Overrides {
    fn augment_args(command: clap::Command) -> clap::Command {
        let flag = |key: &'static str| {
            // clap keeps a flag's name for as long as the program runs.
            Arg::new(key).long(&*key.replace('_', "-").leak()).allow_negative_numbers(true)
        };
        let settings =
            Scenario::settings().map(|it| flag(it.key).value_name(it.value_name).help(it.help));
        let groups = Section::ALL.iter().map(|&(name, _, help)| {
            flag(name).value_name("KEY=VALUE,...").help(help).action(ArgAction::Append)
        });
        command.args(settings.chain(groups).map(|flag| flag.help_heading("Scenario")))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Overrides {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let values = |key| matches.get_many::<String>(key).into_iter().flatten().cloned();
        let settings = Scenario::settings().flat_map(|it| values(it.key).map(move |v| (it.key, v)));
        let groups = Section::ALL
            .iter()
            .flat_map(|&(name, section, _)| values(name).map(move |text| (name, section, text)));
        Ok(Self { settings: settings.collect(), groups: groups.collect() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|fresh| *self = fresh)
    }
}
