from django.shortcuts import get_object_or_404

from wiki.threads.models import Thread
from wiki.types import Reader


def access_thread(user: Reader, pk: int) -> Thread:
    return get_object_or_404(Thread.objects.visible_to(user).select_related("group"), pk=pk)
