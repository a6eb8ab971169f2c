import django.core.validators
import django.db.models.deletion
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
                ('state', models.CharField(choices=[('matched', 'Matched'), ('not_found', 'No source knows this file.'), ('deferred', 'A source did not answer. It will be asked again.'), ('off', 'Look-ups are off for this page.')], db_index=True, max_length=10)),
                ('source_name', models.CharField(blank=True, max_length=100)),
                ('url', models.TextField(blank=True)),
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
                ('url', models.CharField(help_text='The search address. The title is added at its end.', max_length=1000, validators=[django.core.validators.URLValidator(['http', 'https'])], verbose_name='URL')),
                ('language', models.CharField(default='en', max_length=20, verbose_name='language')),
                ('path_terms', models.CharField(blank=True, help_text="Words in a file's path or media type, with commas, like “TV Shows, video”. Empty suits all.", max_length=500, verbose_name='path terms')),
                ('info_xpaths', models.TextField(help_text='One “Label | xpath” a line.', validators=[media_jobs.sources.xpaths.check_labelled], verbose_name='info XPaths')),
                ('item_xpath', models.CharField(max_length=1000, validators=[media_jobs.sources.xpaths.check], verbose_name='item XPath')),
                ('title_xpath', models.CharField(max_length=1000, validators=[media_jobs.sources.xpaths.check], verbose_name='title XPath')),
                ('url_xpath', models.CharField(max_length=1000, validators=[media_jobs.sources.xpaths.check], verbose_name='URL XPath')),
                ('test_values', models.TextField(blank=True, help_text='One file path a line.', verbose_name='test values')),
                ('allow_private_address', models.BooleanField(default=False, verbose_name='this source is on a private network')),
                ('position', models.PositiveIntegerField(default=0)),
            ],
            options={
                'ordering': ['position', 'pk'],
            },
        ),
    ]
