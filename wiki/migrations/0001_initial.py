import django.db.models.deletion
import django.utils.timezone
import wiki.groups.models
import wiki.pages.fields
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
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
            ],
        ),
        migrations.CreateModel(
            name='SiteSettings',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(default='Waypost', max_length=60, verbose_name='site name')),
                ('open_signup', models.BooleanField(default=False, help_text='Otherwise people need an invitation from an admin.', verbose_name='anyone may sign up')),
                ('visitors_may_read', models.BooleanField(default=True, help_text='Otherwise everything needs a sign-in.', verbose_name='visitors may read public groups')),
            ],
        ),
        migrations.CreateModel(
            name='Group',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('slug', models.SlugField(allow_unicode=True, max_length=120, unique=True)),
                ('description', models.CharField(blank=True, max_length=500, verbose_name='description')),
                ('join_rule', models.CharField(choices=[('invitation', 'Private: by invitation only'), ('unlisted', 'Private: people with the link may ask to join'), ('request', 'Public: anyone may read, and ask to join'), ('open', 'Public: anyone may read, and join')], default='invitation', max_length=12, verbose_name='who may read and join')),
                ('member_level', models.PositiveSmallIntegerField(choices=[(1, 'Read'), (2, 'Comment'), (3, 'Comment and start threads'), (4, 'Comment, start threads and edit the wiki')], default=4, verbose_name='members may')),
                ('join_token', models.CharField(default=wiki.groups.models.new_join_token, max_length=32, unique=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ('owner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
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
            name='Page',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.SlugField(allow_unicode=True, db_index=False, max_length=120)),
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
            name='FormerName',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(db_index=True, max_length=200)),
                ('slug', models.SlugField(allow_unicode=True, max_length=120)),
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
        migrations.CreateModel(
            name='ResourceText',
            fields=[
                ('resource', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='extracted', serialize=False, to='wiki.resource')),
                ('text', models.TextField(blank=True)),
            ],
        ),
        migrations.AddField(
            model_name='resource',
            name='page',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='resources', to='wiki.page'),
        ),
        migrations.AddField(
            model_name='resource',
            name='trashed_with',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='wiki.resource'),
        ),
        migrations.CreateModel(
            name='Revision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('format', models.CharField(choices=[('markdown', 'Markdown'), ('wikitext', 'Yioop wiki markup')], default='markdown', max_length=10)),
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
                ('replies', models.PositiveIntegerField(default=0)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('group', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='threads', to='wiki.group')),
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
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('thread', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='posts', to='wiki.thread')),
            ],
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('status', models.CharField(choices=[('requested', 'Asked to join'), ('invited', 'Invited'), ('active', 'Member'), ('banned', 'Banned')], default='active', max_length=10)),
                ('since', models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ('group', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to='wiki.group')),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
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
            index=models.Index(fields=['group', 'last_activity', 'id'], name='wiki_thread_group_i_98372e_idx'),
        ),
        migrations.AddIndex(
            model_name='thread',
            index=models.Index(fields=['last_activity', 'id'], name='wiki_thread_last_ac_a68e9b_idx'),
        ),
        migrations.AddConstraint(
            model_name='post',
            constraint=models.UniqueConstraint(fields=('thread', 'number'), name='wiki_post_number'),
        ),
    ]
