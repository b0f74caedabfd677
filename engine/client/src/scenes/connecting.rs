//! The scene that asks an address which protocol it speaks, and then joins it.

use anyhow::Result;
use ticlock_net::JoinOptions;
use ticlock_render::Canvas;
use ticlock_session::{ChocolatePlan, Destination, GuestFiles, Probe, Role};
use ticlock_sim::Mode;
use ticlock_ui::{JoinChoices, Situation, TitleScreen};

use super::lobby::{self, LobbyScene};
use crate::context::Context;
use crate::scene::{Flow, Scene};

pub struct ConnectingScene {
    choices: JoinChoices,
    probe: Probe,
    backdrop: TitleScreen,
}

impl ConnectingScene {
    pub fn new(context: &mut Context, choices: JoinChoices) -> Result<Self> {
        let probe = Probe::start(context.network.as_ref(), choices.address.trim())?;
        Ok(Self { choices, probe, backdrop: lobby::backdrop(context)? })
    }

    fn role(&self, context: &Context, destination: Destination) -> Result<Role> {
        let files = &context.files;
        Ok(match destination {
            Destination::Chocolate(server) => {
                let mut game = files.settings(files.first_map()?).with_players(1);
                game.mode = Mode::Deathmatch;
                let mut plan = ChocolatePlan::new(files.clone(), game, Some(server))?;
                plan.options.spectate = self.choices.spectate;
                plan.into()
            }
            Destination::Mesh(address) => {
                let mut options = JoinOptions::new(address);
                options.spectate = self.choices.spectate;
                options.wait_for_seat = self.choices.wait_for_seat;
                let folders = Box::new(context.folders.preferring(files.folders()));
                Role::Guest(options, GuestFiles::Find(files.later_choice(), folders))
            }
        })
    }
}

impl Scene for ConnectingScene {
    fn update(&mut self, context: &mut Context) -> Result<Flow> {
        let Some(destination) = self.probe.destination() else { return Ok(Flow::Stay) };
        let mut plan = context.plan(self.role(context, destination)?);
        plan.invitation = self.probe.invitation().cloned();
        let lobby = LobbyScene::join(context, plan, &self.choices)?;
        Ok(Flow::Become(Box::new(lobby)))
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        self.backdrop.draw(canvas, context.now);
    }

    fn situation(&self) -> Situation {
        Situation::Unsaveable
    }
}
