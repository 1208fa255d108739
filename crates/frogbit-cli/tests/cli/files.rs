//! No command destroys what a user has.

use crate::Desk;

#[test]
fn a_replaced_file_keeps_its_links_and_its_mode() {
    for job in ["solve 5 --out", "count 6 --method dfs --nodes 9000 --checkpoint"] {
        let desk = Desk::new();
        // The link leads nowhere until the first run.
        desk.shell("mkdir folder; ln -s folder/real.svg link.svg");
        desk.run(&format!("{job} link.svg"));
        let first = desk.read("folder/real.svg");
        desk.shell("chmod 640 folder/real.svg");
        desk.run(&format!("{} link.svg", job.replace('5', "6")));
        assert_ne!(desk.read("folder/real.svg"), first, "{job}");
        assert!(desk.path("link.svg").is_symlink(), "{job}");
        let listed = desk.shell("ls -l folder/real.svg | cut -c1-10; ls -A folder").out;
        assert_eq!(listed, "-rw-r-----\nreal.svg\n", "{job}");
    }
}

#[test]
fn only_a_regular_file_is_replaced() {
    let desk = Desk::new();
    desk.shell("mkfifo pipe.svg; mkdir folder.svg");
    desk.run("solve 5 --out pipe.svg").is_refused("not a file");
    desk.run("solve 5 --out folder.svg").is_refused("not a file");
}
