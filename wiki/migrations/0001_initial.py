import django.db.models.deletion
import django.utils.timezone
import wiki.groups.models
import wiki.pages.fields
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('auth', '0012_alter_user_first_name_max_length'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='SearchEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.TextField()),
                ('body', models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name='Group',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('slug', models.CharField(max_length=120, unique=True)),
                ('description', models.CharField(blank=True, max_length=500, verbose_name='description')),
                ('join_rule', models.CharField(choices=[('invitation', 'Private: by invitation only'), ('unlisted', 'Private: people with the link may ask to join'), ('request', 'Public: anyone may read, and ask to join'), ('open', 'Public: anyone may read, and join')], default='invitation', max_length=12, verbose_name='who may read and join')),
                ('member_level', models.PositiveSmallIntegerField(choices=[(1, 'Read'), (2, 'Comment'), (3, 'Comment and start threads'), (4, 'Comment, start threads and edit the wiki')], default=4, verbose_name='members may')),
                ('voting', models.CharField(choices=[('off', 'Off'), ('up', 'Up only'), ('up_and_down', 'Up and down')], default='up', max_length=12, verbose_name='voting')),
                ('edit_window', models.DurationField(blank=True, null=True)),
                ('post_lifetime', models.DurationField(blank=True, null=True)),
                ('join_token', models.CharField(default=wiki.groups.models.new_join_token, max_length=32, unique=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ('owner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='MailChoice',
            fields=[
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to=settings.AUTH_USER_MODEL)),
                ('notifications', models.BooleanField(default=True, verbose_name='Mail me the notifications that I have not seen')),
                ('digest_days', models.PositiveSmallIntegerField(choices=[(0, 'Never'), (1, 'Daily'), (7, 'Weekly')], default=0, help_text='What is new in your groups, and your recommendations.', verbose_name='Mail me a digest')),
                ('last_digest', models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name='Page',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.CharField(max_length=120)),
                ('title', models.CharField(max_length=200, verbose_name='title')),
                ('key', wiki.pages.fields.DerivedField(blank=True, editable=False, max_length=200)),
                ('kind', models.CharField(choices=[('standard', 'Article'), ('media_list', 'Media list'), ('presentation', 'Presentation'), ('alias', 'Alias')], default='standard', max_length=16, verbose_name='kind')),
                ('format', models.CharField(choices=[('markdown', 'Markdown'), ('wikitext', 'Yioop wiki markup')], default='markdown', max_length=10, verbose_name='format')),
                ('language', models.CharField(blank=True, max_length=35, verbose_name='language')),
                ('tags', models.JSONField(blank=True, default=list, verbose_name='tags')),
                ('mount', models.CharField(blank=True, max_length=1000)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('stale', models.PositiveIntegerField(default=0)),
                ('created', models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ('updated', models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ('trashed', models.DateTimeField(blank=True, null=True)),
                ('html', models.TextField(blank=True)),
                ('text', models.TextField(blank=True, verbose_name='text')),
                ('group', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='pages', to='wiki.group')),
            ],
        ),
        migrations.CreateModel(
            name='Post',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('text', models.TextField(max_length=100000, verbose_name='text')),
                ('html', models.TextField(blank=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ('edited', models.DateTimeField(blank=True, null=True)),
                ('expires', models.DateTimeField(blank=True, null=True)),
                ('deleted', models.BooleanField(default=False)),
                ('score', models.IntegerField(default=0)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Resource',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('folder', models.CharField(blank=True, max_length=1000)),
                ('name', models.CharField(max_length=255)),
                ('kind', models.PositiveSmallIntegerField(choices=[(0, 'Folder'), (1, 'File'), (2, 'Catalogue entry')], default=1)),
                ('size', models.PositiveBigIntegerField(default=0)),
                ('sort_name', wiki.pages.fields.DerivedField(blank=True, editable=False, max_length=255)),
                ('described_by_person', models.BooleanField(default=False)),
                ('created', models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ('modified', models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ('poster', models.PositiveBigIntegerField(default=0)),
                ('thumbnail', models.PositiveBigIntegerField(blank=True, null=True)),
                ('trashed', models.DateTimeField(blank=True, null=True)),
                ('description', models.TextField(blank=True, verbose_name='description')),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('page', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='resources', to='wiki.page')),
                ('trashed_with', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='wiki.resource')),
            ],
        ),
        migrations.CreateModel(
            name='SiteSettings',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(default='Waypost', max_length=60, verbose_name='site name')),
                ('has_logo', models.BooleanField(default=False)),
                ('open_signup', models.BooleanField(default=False, help_text='Otherwise people need an invitation from an admin.', verbose_name='anyone may sign up')),
                ('visitors_may_read', models.BooleanField(default=True, help_text='Otherwise everything needs a sign-in.', verbose_name='visitors may read public groups')),
            ],
        ),
        migrations.CreateModel(
            name='FullText',
            fields=[
                ('entry', models.OneToOneField(db_column='rowid', on_delete=django.db.models.deletion.DO_NOTHING, primary_key=True, related_name='full_text', serialize=False, to='wiki.searchentry')),
                ('query', models.TextField(db_column='wiki_fulltext')),
                ('rank', models.FloatField()),
            ],
            options={
                'db_table': 'wiki_fulltext',
                'managed': False,
            },
        ),
        migrations.AddField(
            model_name='searchentry',
            name='group',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='wiki.group'),
        ),
        migrations.CreateModel(
            name='ImportedAccount',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='ImportedGroup',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('awaits_owner', models.BooleanField(default=False)),
                ('group', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='wiki.group')),
            ],
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token_digest', models.CharField(max_length=64, unique=True)),
                ('email', models.EmailField(blank=True, max_length=254)),
                ('makes_admin', models.BooleanField(default=False)),
                ('expires', models.DateTimeField()),
                ('invited_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='LogEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('action', models.CharField(choices=[('approved', 'approved the request of'), ('invited', 'invited'), ('removed', 'removed'), ('banned', 'banned'), ('unbanned', 'lifted the ban on'), ('promoted', 'made a moderator of'), ('demoted', 'took moderation away from'), ('transferred', 'handed the group to'), ('changed_settings', 'changed the settings'), ('pinned', 'pinned'), ('unpinned', 'unpinned'), ('locked', 'locked'), ('unlocked', 'unlocked'), ('edited_post', 'edited the post'), ('deleted_post', 'deleted the post'), ('deleted_thread', 'deleted the thread'), ('dismissed', 'dismissed a report in')], max_length=20)),
                ('subject', models.TextField(blank=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('group', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='log', to='wiki.group')),
            ],
        ),
        migrations.AddField(
            model_name='searchentry',
            name='page',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='search_entry', to='wiki.page'),
        ),
        migrations.CreateModel(
            name='FormerName',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(db_index=True, max_length=200)),
                ('slug', models.CharField(db_index=True, max_length=120)),
                ('page', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='former_names', to='wiki.page')),
            ],
        ),
        migrations.CreateModel(
            name='PageLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(blank=True, db_index=True, max_length=200)),
                ('embeds', models.BooleanField()),
                ('source', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='links', to='wiki.page')),
            ],
        ),
        migrations.AddField(
            model_name='searchentry',
            name='post',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='search_entry', to='wiki.post'),
        ),
        migrations.CreateModel(
            name='Notification',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('verb', models.CharField(choices=[('mentioned', '%(actor)s mentioned you in “%(subject)s”'), ('replied', '%(actor)s replied in “%(subject)s”'), ('started', '%(actor)s started “%(subject)s”'), ('edited', '%(actor)s edited “%(subject)s”'), ('reported', '%(actor)s reported a post in “%(subject)s”'), ('requested', '%(actor)s asks to join %(subject)s'), ('invited', '%(actor)s invited you to %(subject)s'), ('active', '%(actor)s let you into %(subject)s'), ('promoted', '%(actor)s made you a moderator of %(subject)s'), ('handed_over', '%(actor)s made you the owner of %(subject)s')], max_length=12)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('unread', models.BooleanField(default=True)),
                ('to_mail', models.BooleanField(default=True)),
                ('actor', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('group', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='wiki.group')),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('page', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='wiki.page')),
                ('post', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='wiki.post')),
            ],
        ),
        migrations.CreateModel(
            name='Attachment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=255)),
                ('size', models.PositiveBigIntegerField()),
                ('post', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='attachments', to='wiki.post')),
            ],
        ),
        migrations.CreateModel(
            name='PostLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(db_index=True, max_length=200)),
                ('embeds', models.BooleanField()),
                ('source', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='links', to='wiki.post')),
            ],
        ),
        migrations.CreateModel(
            name='Report',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('reason', models.CharField(max_length=500, verbose_name='what is wrong with it?')),
                ('text', models.TextField(blank=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('post', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reports', to='wiki.post')),
                ('reporter', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='ResourceText',
            fields=[
                ('resource', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='extracted', serialize=False, to='wiki.resource')),
                ('text', models.TextField(blank=True)),
            ],
        ),
        migrations.AddField(
            model_name='searchentry',
            name='resource',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='search_entry', to='wiki.resource'),
        ),
        migrations.CreateModel(
            name='FormerPath',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('path', models.TextField()),
                ('page', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='wiki.page')),
                ('resource', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='wiki.resource')),
            ],
        ),
        migrations.CreateModel(
            name='Revision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('format', models.CharField(choices=[('markdown', 'Markdown'), ('wikitext', 'Yioop wiki markup')], default='markdown', max_length=10)),
                ('settings', models.JSONField(null=True)),
                ('reason', models.CharField(blank=True, max_length=200)),
                ('created', models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ('text', models.TextField(blank=True)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('page', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='revisions', to='wiki.page')),
            ],
        ),
        migrations.CreateModel(
            name='Thread',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(max_length=300, verbose_name='title')),
                ('created', models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ('last_activity', models.DateTimeField(default=django.utils.timezone.now)),
                ('expires', models.DateTimeField(blank=True, null=True)),
                ('replies', models.PositiveIntegerField(default=0)),
                ('pinned', models.BooleanField(default=False)),
                ('locked', models.BooleanField(default=False)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('group', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='threads', to='wiki.group')),
                ('page', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='discussion', to='wiki.page')),
            ],
        ),
        migrations.CreateModel(
            name='ReadMark',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('thread', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='wiki.thread')),
            ],
        ),
        migrations.AddField(
            model_name='post',
            name='thread',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='posts', to='wiki.thread'),
        ),
        migrations.CreateModel(
            name='Token',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='what is it for?')),
                ('scope', models.CharField(choices=[('read', 'Read through the API'), ('write', 'Read and write through the API'), ('feeds', 'Read Atom feeds only')], default='read', max_length=5, verbose_name='it may')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('last_used', models.DateTimeField(null=True)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Usage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('action', models.CharField(max_length=20)),
                ('count', models.PositiveIntegerField(default=0)),
                ('until', models.DateTimeField(default=django.utils.timezone.now)),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Vote',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('value', models.SmallIntegerField(choices=[(1, 'up'), (-1, 'down')])),
                ('post', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='votes', to='wiki.post')),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Watch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('group', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='wiki.group')),
                ('page', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='wiki.page')),
                ('thread', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='wiki.thread')),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='ImportedItem',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64)),
                ('item_id', models.BigIntegerField()),
                ('revision', models.PositiveIntegerField(default=0)),
                ('origin', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='items', to='wiki.importedgroup')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('origin', 'digest'), name='wiki_imported_once')],
            },
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('status', models.CharField(choices=[('requested', 'Asked to join'), ('invited', 'Invited'), ('active', 'Member'), ('banned', 'Banned')], default='active', max_length=10)),
                ('moderator', models.BooleanField(default=False)),
                ('since', models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ('group', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to='wiki.group')),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['group', 'status'], name='wiki_member_group_i_a0954b_idx')],
                'constraints': [models.UniqueConstraint(fields=('user', 'group'), name='wiki_one_membership')],
            },
        ),
        migrations.AddIndex(
            model_name='page',
            index=models.Index(fields=['group', 'key'], name='wiki_page_group_i_dd2051_idx'),
        ),
        migrations.AddConstraint(
            model_name='page',
            constraint=models.UniqueConstraint(fields=('group', 'slug'), name='wiki_page_slug'),
        ),
        migrations.AddIndex(
            model_name='notification',
            index=models.Index(fields=['user', 'unread'], name='wiki_notifi_user_id_abca4e_idx'),
        ),
        migrations.AddIndex(
            model_name='notification',
            index=models.Index(condition=models.Q(('to_mail', True)), fields=['user'], name='wiki_notification_to_mail'),
        ),
        migrations.AddConstraint(
            model_name='report',
            constraint=models.UniqueConstraint(fields=('reporter', 'post'), name='wiki_one_report'),
        ),
        migrations.AddIndex(
            model_name='resource',
            index=models.Index(fields=['page', 'folder', 'trashed', 'kind', 'sort_name'], name='wiki_resour_page_id_94a92e_idx'),
        ),
        migrations.AddConstraint(
            model_name='resource',
            constraint=models.UniqueConstraint(condition=models.Q(('trashed', None)), fields=('page', 'folder', 'name'), name='wiki_resource_path'),
        ),
        migrations.AddConstraint(
            model_name='revision',
            constraint=models.UniqueConstraint(fields=('page', 'number'), name='wiki_revision_number'),
        ),
        migrations.AddIndex(
            model_name='thread',
            index=models.Index(fields=['group', 'pinned', 'last_activity', 'id', 'expires'], name='wiki_thread_group_i_dd4ff1_idx'),
        ),
        migrations.AddIndex(
            model_name='thread',
            index=models.Index(fields=['group', 'last_activity', 'id', 'expires'], name='wiki_thread_group_i_19ddb1_idx'),
        ),
        migrations.AddIndex(
            model_name='thread',
            index=models.Index(fields=['last_activity', 'id'], name='wiki_thread_last_ac_a68e9b_idx'),
        ),
        migrations.AddConstraint(
            model_name='readmark',
            constraint=models.UniqueConstraint(fields=('user', 'thread'), name='wiki_one_read_mark'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(condition=models.Q(('expires__isnull', False)), fields=['expires'], name='wiki_post_expires'),
        ),
        migrations.AddConstraint(
            model_name='post',
            constraint=models.UniqueConstraint(fields=('thread', 'number'), name='wiki_post_number'),
        ),
        migrations.AddConstraint(
            model_name='usage',
            constraint=models.UniqueConstraint(fields=('user', 'action'), name='wiki_one_usage'),
        ),
        migrations.AddConstraint(
            model_name='vote',
            constraint=models.UniqueConstraint(fields=('user', 'post'), name='wiki_one_vote'),
        ),
        migrations.AddIndex(
            model_name='watch',
            index=models.Index(fields=['user', 'group', 'thread', 'page'], name='wiki_watch_user_id_df22d5_idx'),
        ),
    ]
