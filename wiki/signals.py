"""What the wiki tells other apps. The sender is the model class: Group, Thread, Page or Resource.

Saves and deletions of single rows arrive through Django's own `post_save` and `post_delete`.
"""

from django.dispatch import Signal

# user (perhaps anonymous), item, action ("view", "comment", "post" or "vote"), and optionally at
interacted = Signal()

# page, folder: a resource folder was shown, or files were added to it
folder_visited = Signal()
