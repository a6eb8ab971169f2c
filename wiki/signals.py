"""What the wiki tells other apps. The sender is the model class: Group, Thread, Page or Resource.

Saves and deletions of single rows arrive through Django's own `post_save` and `post_delete`.
"""

from django.dispatch import Signal

# user (perhaps anonymous), item, action ("view", "comment", "post" or "vote"), and optionally at
interacted = Signal()

# page, folder: files were added to a resource folder; or, with the list `shown`, those of its rows were shown
folder_visited = Signal()

# page, user, revision: a revision was saved, including a new page's first
page_edited = Signal()

# page: files of the page came, went, moved or were rewritten
files_changed = Signal()

# page: it was made, renamed, trashed or restored
page_came_or_went = Signal()

# post: a thread was started or answered
posted = Signal()

# post, user: its text was changed
post_edited = Signal()

# thread: it is now in another group, or has taken in another thread's posts. Its posts were not saved one by one.
thread_moved = Signal()

# thread, into: the first is about to be deleted, as its posts are now the other's
thread_merging = Signal()

# user, thread, number: they have now read it up to that post
thread_read = Signal()

# post, user
reported = Signal()

# group, person, actor, status: somebody asked to join, was invited or was approved; or, with the status "declined",
# "promoted" or "handed_over", was turned down, or became a moderator or the owner
membership_changed = Signal()

# user, erase_posts: sent inside the transaction that closes the account. A receiver may refuse by raising
# ValidationError.
account_deleting = Signal()

# user, credits, key: an importer found a balance. The key is the same if it runs again.
balance_imported = Signal()

# views: an importer found these, as (user id, "group", "page" or "thread", item id, time), perhaps not for the first
# time. A receiver returns how many were new.
views_imported = Signal()

# resource: it is being exported or copied. A receiver returns its description's credit, as a dict of strings.
credit_wanted = Signal()

# resource, credit: a copy or an import has such a credit. The file that held it is not to be trusted.
credit_imported = Signal()
