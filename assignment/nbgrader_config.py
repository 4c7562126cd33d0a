"""nbgrader's settings. docs/marking.md has the steps."""

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "oandx"
# `check` reports a function that holds only this as not attempted.
c.ClearSolutions.code_stub = {"python": "# Your answer goes here."}
# Students' cells run confined, and apart from the checks.
c.Autograde.exporter_class = "oandx.course.classroom.marking.marker.Marker"
