import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import media_jobs.sources.models
import media_jobs.sources.xpaths
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('wiki', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Lookup',
            fields=[
                ('resource', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='lookup', serialize=False, to='wiki.resource')),
                ('state', models.CharField(choices=[('waiting', 'Looking for a description…'), ('local', 'From the file itself, or one beside it.'), ('matched', 'Matched'), ('chosen', 'Chosen by an editor'), ('unsure', 'No match is certain. An editor can choose one.'), ('rejected', 'An editor has turned down every match.'), ('not_found', 'No source knows this file.'), ('deferred', 'A source did not answer. It will be asked again.'), ('off', 'Look-ups are off for this page.')], db_index=True, max_length=10)),
                ('work', models.CharField(blank=True, db_index=True, max_length=300)),
                ('candidates', models.JSONField(default=list)),
                ('has_poster', models.BooleanField(default=False)),
                ('page_pk', models.BigIntegerField(default=0)),
                ('folder', models.TextField(blank=True)),
                ('name', models.CharField(blank=True, max_length=255)),
                ('title', models.CharField(blank=True, max_length=300)),
                ('url', models.TextField(blank=True)),
                ('source_name', models.CharField(blank=True, max_length=100)),
                ('attribution', models.CharField(blank=True, max_length=300)),
                ('licence', models.CharField(blank=True, max_length=100)),
                ('taken', models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name='LookupSwitch',
            fields=[
                ('page', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='lookup_switch', serialize=False, to='wiki.page')),
                ('on', models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name='Source',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('enabled', models.BooleanField(default=True, verbose_name='ask this source')),
                ('note', models.CharField(blank=True, help_text='Shown in the list of sources.', max_length=300, verbose_name='note')),
                ('url', models.CharField(help_text='The search address. The search words go at its end, or in place of {query} or {title}.', max_length=1000, validators=[django.core.validators.URLValidator(['http', 'https'])], verbose_name='URL')),
                ('id_urls', models.TextField(blank=True, help_text='Searches for an id, one a line, like “isbn | https://example.org/find?isbn={id}”.', validators=[media_jobs.sources.models.check_id_urls], verbose_name='URLs by id')),
                ('language', models.CharField(default='en', max_length=20, verbose_name='language')),
                ('path_terms', models.CharField(blank=True, help_text="Words in a file's path or media type, with commas, like “TV Shows, video”. Empty suits all.", max_length=500, verbose_name='path terms')),
                ('test_values', models.TextField(blank=True, help_text='One file path a line.', verbose_name='test values')),
                ('item_xpath', models.CharField(help_text='Finds each result. The others are read inside it.', max_length=1000, validators=[media_jobs.sources.xpaths.check], verbose_name='item XPath')),
                ('title_xpath', models.CharField(max_length=1000, validators=[media_jobs.sources.xpaths.check], verbose_name='title XPath')),
                ('url_xpath', models.CharField(help_text="The result's own page. Build it with concat() if need be.", max_length=1000, validators=[media_jobs.sources.xpaths.check], verbose_name='URL XPath')),
                ('year_xpath', models.CharField(blank=True, max_length=1000, validators=[media_jobs.sources.xpaths.check], verbose_name='year XPath')),
                ('creator_xpath', models.CharField(blank=True, max_length=1000, validators=[media_jobs.sources.xpaths.check], verbose_name='creator XPath')),
                ('kind_xpath', models.CharField(blank=True, help_text='Words like “TV series” or “1979 film”.', max_length=1000, validators=[media_jobs.sources.xpaths.check], verbose_name='kind XPath')),
                ('id_xpath', models.CharField(blank=True, help_text='IMDb, TMDB, ISBN, DOI or arXiv ids.', max_length=1000, validators=[media_jobs.sources.xpaths.check], verbose_name='id XPath')),
                ('poster_xpath', models.CharField(blank=True, help_text='Read in the result, and failing that in its detail page.', max_length=1000, validators=[media_jobs.sources.xpaths.check], verbose_name='poster XPath')),
                ('fetch_detail', models.BooleanField(default=True, verbose_name='read the info XPaths from a detail page, not from the result')),
                ('detail_xpath', models.CharField(blank=True, help_text="Only if it differs from the result's own page.", max_length=1000, validators=[media_jobs.sources.xpaths.check], verbose_name='detail URL XPath')),
                ('info_xpaths', models.TextField(help_text='One “Label | xpath” a line.', validators=[media_jobs.sources.xpaths.check_labelled], verbose_name='info XPaths')),
                ('api_key_parameter', models.CharField(blank=True, max_length=50, verbose_name="API key's parameter")),
                ('api_key', models.CharField(blank=True, max_length=500, verbose_name='API key')),
                ('delay_seconds', models.FloatField(default=1, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(60)], verbose_name='seconds between requests')),
                ('is_api', models.BooleanField(default=False, verbose_name='this is a documented API, which robots.txt does not govern')),
                ('allow_private_address', models.BooleanField(default=False, verbose_name='this source is on a private network')),
                ('attribution', models.CharField(blank=True, max_length=300, verbose_name='attribution')),
                ('licence', models.CharField(blank=True, max_length=100, verbose_name='licence')),
                ('position', models.PositiveIntegerField(default=0, editable=False)),
                ('changed', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('trouble', models.CharField(blank=True, editable=False, max_length=500)),
            ],
            options={
                'ordering': ['position', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Feed',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('url', models.URLField(max_length=1000)),
                ('title', models.CharField(blank=True, max_length=200)),
                ('allow_private_address', models.BooleanField(default=False)),
                ('etag', models.CharField(blank=True, max_length=500)),
                ('last_modified', models.CharField(blank=True, max_length=100)),
                ('checked', models.DateTimeField(blank=True, null=True)),
                ('next_check', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('failures', models.PositiveIntegerField(default=0)),
                ('error', models.CharField(blank=True, max_length=300)),
                ('group', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='feeds', to='wiki.group')),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('identity', models.CharField(max_length=32)),
                ('fingerprint', models.CharField(max_length=32)),
                ('link', models.TextField(blank=True)),
                ('group', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='wiki.group')),
                ('thread', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='feed_entry', to='wiki.thread')),
                ('feed', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='entries', to='media_jobs.feed')),
            ],
        ),
        migrations.AddConstraint(
            model_name='feed',
            constraint=models.UniqueConstraint(fields=('group', 'url'), name='media_jobs_one_feed'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(fields=('group', 'identity'), name='media_jobs_entry_identity'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(fields=('group', 'fingerprint'), name='media_jobs_entry_fingerprint'),
        ),
    ]
