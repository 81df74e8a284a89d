"""How a long job is going: a thin bar while it runs, and the cause if it has failed."""

from typing import Any

from PySide6.QtWidgets import QProgressBar, QWidget

from lifelab.app.model.jobs import Job
from lifelab.app.widgets import wording
from lifelab.app.widgets.bridge import listen
from lifelab.app.widgets.parts import column, label

_STEPS = 1000  # A bar counts in 32 bits.


class JobStatus(QWidget):
    def __init__(self, job: Job[Any]) -> None:
        super().__init__()
        self._job = job
        self._bar = QProgressBar(textVisible=False)
        self.error_label = label(role="error", wraps=True)
        self.setLayout(column(self._bar, self.error_label))
        listen(self, job.changed, self._show)
        self._show()

    def complain(self, text: str) -> None:
        self.error_label.setText(text)
        self.error_label.setVisible(bool(text))

    def _show(self) -> None:
        job = self._job
        self._bar.setVisible(job.is_running)
        self._bar.setRange(0, _STEPS if job.done and job.total else 0)
        self._bar.setValue(_STEPS * job.done // job.total if job.total else 0)
        self.complain(wording.failure(job.error) if job.error else "")
