//! Between a room and the menus: what they show of it, and the orders that they give.

use ticlock_session::{Command, Doing, InvitationView, LeaderCommand, Order, RoomView};
use ticlock_ui::room::{Invitation, Person, Room, RoomAction, Standing, Vote};

use crate::host_choices;

pub fn page(
    view: &RoomView,
    files: Vec<String>,
    log: Vec<String>,
    invitation: Option<InvitationView>,
) -> Room {
    let people = view.people.iter().map(|person| Person {
        name: person.name.clone(),
        doing: doing(person.doing),
        is_you: person.is_you,
        leads: person.leads,
        wants_to_play: person.wants_to_play,
        team: person.team,
    });
    let standings = view.standings.iter().map(|row| Standing {
        name: row.name.clone(),
        maps: row.maps,
        wins: row.wins,
        frags: row.frags,
        deaths: row.deaths,
    });
    Room {
        game: host_choices::of(view),
        files,
        maps: view.maps.clone(),
        rotation: view.rotation.clone(),
        people: people.collect(),
        bots: view.bots.clone(),
        you_lead: view.you_lead,
        closes_with_you: view.closes_with_you,
        vote: view.vote.as_ref().map(|vote| Vote {
            map: vote.map,
            ayes: vote.ayes,
            needed: vote.needed,
            have_voted: vote.have_voted,
        }),
        standings: standings.collect(),
        log,
        invitation: invitation.map(|view| Invitation {
            link: view.link.map(|link| link.to_string()),
            headline: view.diagnosis.headline,
            details: view.diagnosis.details,
            lacks_public_address: view.diagnosis.lacks_public_address,
            invites: view.invites,
        }),
    }
}

fn doing(doing: Doing) -> String {
    match doing {
        Doing::Playing(_) => "playing".into(),
        Doing::InLobby => "waiting".into(),
        Doing::Queued(place) => format!("queue: {place}"),
        other => other.to_string(),
    }
}

/// Changing the game takes files and inviting takes the network, so those are no mere orders.
pub fn order(action: RoomAction) -> Option<Order> {
    Some(Order::Command(match action {
        RoomAction::Say(line) => return Some(Order::Say(line)),
        RoomAction::ChangeGame(_) | RoomAction::Invite | RoomAction::SetPublicAddress(_) => {
            return None;
        }
        RoomAction::CallVote(map) => Command::CallVote(map),
        RoomAction::Vote(aye) => Command::Vote(aye),
        RoomAction::JoinTeam(team) => Command::JoinTeam(team),
        RoomAction::WantToPlay(wants) => Command::WantToPlay(wants),
        RoomAction::ChangeMap(map) => LeaderCommand::Map(map).into(),
        RoomAction::Restart => LeaderCommand::Restart.into(),
        RoomAction::NextMap => LeaderCommand::Next.into(),
        RoomAction::BackToLobby => LeaderCommand::Lobby.into(),
        RoomAction::SetRotation(maps) => LeaderCommand::Rotation(maps).into(),
        RoomAction::Kick(name) => LeaderCommand::Kick(name).into(),
        RoomAction::RemoveBot => LeaderCommand::RemoveBot.into(),
        RoomAction::SetBotSkill(prowess) => LeaderCommand::BotSkill(prowess).into(),
    }))
}

/// The best few of the evening in one line, once anybody has won a map.
pub fn maps_won(room: &Room) -> Option<String> {
    const MOST_NAMES: usize = 3;
    let winners = room.standings.iter().filter(|row| row.wins > 0).take(MOST_NAMES);
    let winners = Vec::from_iter(winners.map(|row| format!("{} by {}", row.wins, row.name)));
    (!winners.is_empty()).then(|| format!("Maps won: {}", winners.join(", ")))
}
