"""nbgrader's settings. docs/marking.md has the steps."""

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "oandx"
# `check` reports a function that holds only this as not attempted.
c.ClearSolutions.code_stub = {"python": "# Your answer goes here."}
# `check` stops a function that loops. This stops a loop anywhere else in a cell.
c.Execute.timeout = 60
