from django.urls import path

from media_jobs.descriptions import views as descriptions
from media_jobs.feeds import reading
from media_jobs.feeds import views as feeds
from media_jobs.library import opds
from media_jobs.library import views as library
from media_jobs.reader import views as reader
from media_jobs.sources import views as sources
from wiki.pages.urls import PAGE

app_name = "media_jobs"
urlpatterns = [
    path("admin/sources/", sources.index, name="sources"),
    path("admin/sources/export/", sources.export, name="source_export"),
    path("admin/sources/new/", sources.edit, name="source_create"),
    path("admin/sources/<int:pk>/", sources.edit, name="source_edit"),
    path("admin/sources/<int:pk>/move/", sources.move, name="source_move"),
    path("admin/sources/<int:pk>/delete/", sources.delete, name="source_delete"),
    path(PAGE + "look-ups/", descriptions.switch, name="lookup_switch"),
    path("g/<str:slug>/review/", descriptions.queue, name="review"),
    path("r/<int:pk>/match/", descriptions.match, name="match"),
    path("r/<int:pk>/match/poster/", descriptions.candidate_poster, name="candidate_poster"),
    path("r/<int:pk>/work/", library.work, name="work"),
    path("r/<int:pk>/finished/", library.mark, name="work_mark"),
    path("r/<int:pk>/read/", reader.read, name="read"),
    path("r/<int:pk>/read/picture/", reader.picture, name="read_picture"),
    path("opds/", opds.start, name="opds"),
    path("opds/books/", opds.books, name="opds_books"),
    path("opds/by/<str:kind>/", opds.labels, name="opds_labels"),
    path("opds/search/", opds.search, name="opds_search"),
    path("opds/cover/<int:pk>.jpg", opds.cover, name="opds_cover"),
    path("opds/file/<int:pk>/<str:name>", opds.download, name="opds_file"),
    path("g/<str:slug>/feeds/", feeds.of_group, name="feeds"),
    path("feeds/", feeds.subscriptions, name="subscriptions"),
    path("feeds/export/", feeds.export, name="opml_export"),
    path("feeds/<int:pk>/", feeds.change, name="feed_change"),
    path("reading/", reading.index, name="reading"),
    path("reading/all/", reading.mark_all, name="reading_mark_all"),
    path("reading/<int:pk>/", reading.mark, name="reading_mark"),
    path("reading/<int:pk>/share/", reading.share, name="reading_share"),
]
