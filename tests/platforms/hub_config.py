"""The hub that hub.py starts: on loopback, with made-up users who each have a Unix user id."""

import os
from functools import partial
from pathlib import Path

from jupyterhub.spawner import SimpleLocalProcessSpawner

USER_IDS = {"ann": 61001, "josé": 61002, "sam": 61003}
PORT, HUB_PORT, PROXY_PORT = map(int, os.environ["HUB_PORTS"].split())


def become(user_id, home):
    os.setgroups([])
    os.setgid(user_id)
    os.setuid(user_id)
    os.chdir(home)


class WithOwnUserId(SimpleLocalProcessSpawner):
    """As the usual spawner, but it needs no accounts. Homes are open, as on many systems."""

    def make_preexec_fn(self, name):
        Path(self.home_dir).mkdir(mode=0o755, exist_ok=True)
        os.chown(self.home_dir, USER_IDS[name], USER_IDS[name])
        return partial(become, USER_IDS[name], self.home_dir)


def open_teachers_classes(spawner):
    if "teachers" in {group.name for group in spawner.user.groups}:
        spawner.args = [*spawner.args, "--ServerApp.jpserver_extensions=blufflab.hub=True"]


c = get_config()  # noqa: F821
c.JupyterHub.bind_url = f"http://127.0.0.1:{PORT}/school/"
c.JupyterHub.hub_bind_url = f"http://127.0.0.1:{HUB_PORT}/school/"
c.JupyterHub.subdomain_host = os.environ.get("HUB_SUBDOMAIN_HOST", "")
c.JupyterHub.load_groups = {"teachers": {"users": ["ann", "josé"]}}
c.JupyterHub.authenticator_class = "dummy"
c.JupyterHub.spawner_class = WithOwnUserId
c.Authenticator.allowed_users = set(USER_IDS)
c.ConfigurableHTTPProxy.api_url = f"http://127.0.0.1:{PROXY_PORT}"
c.Spawner.pre_spawn_hook = open_teachers_classes
c.Spawner.env_keep = ["PATH", "PYTHONPATH", "LANG"]
c.Spawner.http_timeout = 120
c.Spawner.args = [
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.extension_manager=readonly",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
c.WithOwnUserId.home_dir_template = f"{Path.cwd()}/homes/{{username}}"
