//! `play`, through a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};

use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::Signal;
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, tcgetattr};

use crate::{Desk, Ran, signal, wait_until};

struct Terminal {
    keyboard: File,
    device: File,
    screen: Arc<Mutex<String>>,
    child: Child,
}

/// The two ends of a new terminal, and a game on it.
fn start(arguments: &str) -> (File, File, Child) {
    let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    // A child that held this end would keep the terminal open.
    fcntl_setfd(&master, FdFlags::CLOEXEC).unwrap();
    grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
    let name = ptsname(&master, Vec::new()).unwrap();
    let device =
        File::from(rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY, Mode::empty()).unwrap());
    let mut command = std::process::Command::new(crate::FROGBIT);
    command.arg("play").args(arguments.split(' ')).env("NO_COLOR", "1");
    let child = command
        .stdin(device.try_clone().unwrap())
        .stderr(device.try_clone().unwrap())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    (File::from(master), device, child)
}

impl Terminal {
    fn playing(arguments: &str) -> Self {
        let (keyboard, device, child) = start(arguments);
        let screen = Arc::<Mutex<String>>::default();
        let (mut display, shown) = (keyboard.try_clone().unwrap(), screen.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(len @ 1..) = display.read(&mut bytes) {
                shown.lock().unwrap().push_str(&String::from_utf8_lossy(&bytes[..len]));
            }
        });
        let terminal = Self { keyboard, device, screen, child };
        wait_until(|| terminal.screen.lock().unwrap().contains("q leave"));
        terminal
    }

    #[track_caller]
    fn press(&mut self, keys: &str, expected: &str) {
        self.screen.lock().unwrap().clear();
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        wait_until(|| self.screen.lock().unwrap().contains(expected));
    }

    /// Waits for the end, and asserts that the terminal is as it was.
    fn ended(self) -> Ran {
        let ran = Ran::from(self.child.wait_with_output().unwrap());
        assert!(
            tcgetattr(&self.device)
                .unwrap()
                .local_modes
                .contains(LocalModes::ICANON | LocalModes::ECHO)
        );
        wait_until(|| self.screen.lock().unwrap().contains(LEAVES_THE_SCREEN));
        ran
    }
}

const LEAVES_THE_SCREEN: &str = "\x1b[?1049l";

#[test]
fn a_game_is_played_with_refusals_undo_and_a_hint() {
    let mut terminal = Terminal::playing("4");
    assert!(terminal.screen.lock().unwrap().contains("@ A . ."));
    terminal.press("g", "G is refused: it leaves the board");
    terminal.press("a368", "This position is lost");
    terminal.press("uu", "Moves 2 ");
    terminal.press("?", "Hint: ");
    terminal.press("hcdbefdgh", "You won, in 11 moves");
    terminal.press("q", LEAVES_THE_SCREEN);
    let ran = terminal.ended();
    assert_eq!((ran.status, ran.out.as_str()), (Some(0), "ABHCDBEFDGH\n"));
    assert_eq!(Desk::new().run(&format!("verify 4 --moves {}", ran.out)).status, Some(0));
}

#[test]
fn keys_work_while_the_engine_thinks_and_a_signal_restores_the_terminal() {
    // So many painted cells rule out the constructions, and the search takes a while.
    let (desk, row) = (Desk::new(), ".".repeat(99));
    let (blank, painted) =
        (format!(".{row}\n").repeat(87), format!("{}\n", "#".repeat(100)).repeat(12));
    desk.write("board", format!("@{row}\n{blank}{painted}"));
    let mut terminal =
        Terminal::playing(&format!("--board {} --after AD", desk.path("board").display()));
    terminal.press("?", "Thinking");
    terminal.press("a", "Moves 3 ");
    signal(&terminal.child, Signal::TERM);
    let ran = terminal.ended();
    assert_eq!((ran.status, ran.out.as_str()), (Some(143), "ADA\n"));

    let mut terminal = Terminal::playing("5");
    terminal.press("\x03", LEAVES_THE_SCREEN);
    assert_eq!(terminal.ended().status, Some(130));
}

#[test]
fn the_game_ends_with_its_moves_when_the_terminal_closes() {
    let (mut terminal, _, mut child) = start("6 --after AD");
    let mut shown = Vec::new();
    while !String::from_utf8_lossy(&shown).contains("q leave") {
        let mut byte = [0];
        terminal.read_exact(&mut byte).unwrap();
        shown.extend(byte);
    }
    drop(terminal);
    wait_until(|| child.try_wait().unwrap().is_some());
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).out, "AD\n");
}
