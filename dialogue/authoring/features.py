from dialogue.authoring import correcting, draft, proposing, shelf, uploading
from dialogue.core.feature import Command, Feature, any_instructor

PRIVATE = (
    Feature(
        commands={"newcourse": Command(uploading.invite, "make a course from a spreadsheet")},
        presses={
            "document": uploading.receive,
            "draft_build": uploading.build,
            "draft_cancel": uploading.cancel,
            "draft_choose": correcting.choose,
            "draft_column": correcting.change_column,
            "draft_columns": correcting.pick_column,
            "draft_exam": correcting.pick_exam_share,
            "draft_merge": correcting.merge,
            "draft_noun": correcting.name_cases,
            "draft_read_sheet": correcting.start_over,
            "draft_reset": correcting.start_over,
            "draft_sheet": correcting.pick_sheet,
            "draft_show": proposing.show,
            "draft_target": correcting.pick_target,
            "draft_title": correcting.retitle,
            "new_table": uploading.invite_new_table,
        },
        listeners={draft.LISTENER: uploading.hear},
        resumes={draft.LISTENER: uploading.resume},
        events={draft.Examined: uploading.examined, draft.Built: uploading.built},
        allowed=any_instructor,
    ),
    Feature(
        commands={"courses": Command(shelf.ask_for_list, "check, edit or share your courses")},
        presses={"leave_studio": shelf.leave, "studio": shelf.press},
        listeners={shelf.LISTENER: shelf.hear},
        resumes={shelf.LISTENER: shelf.resume},
        events={
            shelf.CoursesListed: shelf.show_list,
            shelf.CourseCopied: shelf.copied,
            shelf.CourseRemoved: shelf.removed,
        },
        allowed=any_instructor,
    ),
)
