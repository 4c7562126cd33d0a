"""Worksheets with their keys: to print, to edit, or as a Moodle quiz."""

from pathlib import Path

from oandx.course.drawing.picture import FilePath, checked_path
from oandx.course.publish.worksheet.markdown import markdown_files
from oandx.course.publish.worksheet.moodle import moodle_quiz
from oandx.course.publish.worksheet.pdf import pdf_file
from oandx.course.publish.worksheet.questions import (
    OwnBoards,
    OwnTrees,
    Sheet,
    set_questions,
)
from oandx.position import TooBig, require_count
from oandx.support.files import write_files
from oandx.support.output_folder import OutputFolder
from oandx.support.progress_bar import progress

MOST_VARIANTS = 300
LONGEST_TITLE = 80


def worksheet(
    path: FilePath,
    *,
    title: str = "Min-max worksheet",
    seed: int = 0,
    variants: int = 1,
    boards: OwnBoards = 4,
    board_trees: OwnBoards = 1,
    trees: OwnTrees = 2,
    pruning: OwnTrees = 0,
    show_seed: bool = False,
) -> tuple[Path, ...]:
    """Write a worksheet and its key, and give their paths.

    The name ends in .pdf, in .md for Markdown with pictures, or in .xml for a Moodle
    quiz, which holds its own key. Each kind of question takes a number, or a list of
    your own. Each seed, and each variant, is as difficult as any other. The seed gives
    the answers, so only the key shows it unless `show_seed` is true. Markdown that you
    have edited is never replaced.
    """
    path = checked_path(path, (".pdf", ".md", ".xml"))
    require_count("seed", seed)
    require_count("variants", variants, least=1)
    if variants > MOST_VARIANTS:
        raise TooBig(f"variants can be at most {MOST_VARIANTS}, not {variants:,}.")
    if not isinstance(title, str) or not 0 < len(title.strip()) <= LONGEST_TITLE:
        raise ValueError(f"title must be text, of 1 to {LONGEST_TITLE} characters.")
    title = " ".join(title.split())

    sheets = []
    with progress("Setting questions", variants, "variants") as bar:
        for n in range(variants):
            its_seed = int(seed) + n
            questions = list(
                set_questions(its_seed, boards, board_trees, trees, pruning)
            )
            if not questions:
                raise ValueError("A worksheet needs at least one question.")
            name = f"{title}, variant {n + 1}" if variants > 1 else title
            seeded = f"{name} (seed {its_seed})"
            sheets.append(
                Sheet(seeded if show_seed else name, f"Key: {seeded}", questions)
            )
            bar.update()

    if path.suffix.lower() == ".xml":
        write_files({path: moodle_quiz(title, sheets)})
        return (path,)
    key = path.with_stem(f"{path.stem}-key")
    files_of = pdf_file if path.suffix.lower() == ".pdf" else markdown_files
    files = files_of(path, sheets) | files_of(key, [sheet.key() for sheet in sheets])
    if files_of is markdown_files:  # It is made to be edited.
        OutputFolder(path.parent).write(files)
    else:
        write_files(files)
    return path, key
