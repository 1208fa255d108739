//! The job-array script, against a one-node Slurm that this test starts and stops.

use std::process::{Child, Stdio};

use rustix::process::Signal;

use crate::{Desk, repository, signal, wait_until};

struct Daemon(Child);

impl Drop for Daemon {
    fn drop(&mut self) {
        signal(&self.0, Signal::TERM);
        let _ = self.0.wait();
    }
}

#[test]
#[ignore = "needs root, and Debian's slurmctld, slurmd, slurm-client and munge"]
fn a_requeued_task_resumes_and_the_shards_merge() {
    let desk = Desk::new();
    let (folder, host) = (desk.0.path().display(), desk.shell("hostname -s").out.trim().to_owned());
    let settings = format!(
        "ClusterName=test\nSlurmctldHost={host}(127.0.0.1)\nSlurmctldPort=16817\nSlurmdPort=16818\n\
         CommunicationParameters=NoInAddrAny,NoCtldInAddrAny\nProctrackType=proctrack/linuxproc\n\
         TaskPlugin=task/none\nMpiDefault=none\nAuthInfo=socket={folder}/munge.socket,cred_expire=5\n\
         StateSaveLocation={folder}/state\nSlurmdSpoolDir={folder}/spool\n\
         SlurmctldPidFile={folder}/slurmctld.pid\nSlurmdPidFile={folder}/slurmd.pid\n\
         NodeName={host} NodeAddr=127.0.0.1 CPUs=1\nPartitionName=all Nodes=ALL Default=YES\n"
    );
    desk.write("slurm.conf", settings);
    let with_settings = |line: &str| format!("export SLURM_CONF={folder}/slurm.conf; {line}");
    let start = |line: &str| {
        Daemon(
            desk.command(&with_settings(&format!("exec {line}")))
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    };
    let ask = |line: &str| desk.shell(&with_settings(line)).out.trim().to_owned();

    ask("mkdir state spool; head -c 128 /dev/urandom > key; chmod 600 key");
    let _munge = start(&format!(
        "munged -F -f --socket {folder}/munge.socket --key-file {folder}/key --pid-file {folder}/munge.pid --seed-file {folder}/seed"
    ));
    wait_until(|| desk.path("munge.socket").exists());
    let _daemons = [start("slurmd -D"), start("slurmctld -D")];
    wait_until(|| ask("sinfo -h -o %t") == "idle");

    let script = repository().join("docs/slurm-array.sh");
    let job = ask(&format!(
        "sbatch --parsable --array=0-1 '{}' 2 results count 8 --method dfs",
        script.display()
    ));
    wait_until(|| desk.path("results/0.checkpoint").exists());
    ask(&format!("scontrol requeue {job}_0"));
    wait_until(|| ask("squeue -h").is_empty());
    assert!(ask(&format!("scontrol show job {job}_0")).contains("Restarts=1"));
    assert_eq!(ask("frogbit merge results/*.json"), "15858110");
}
